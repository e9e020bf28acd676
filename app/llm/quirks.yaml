# How servers that speak OpenAI's protocol differ from one another.

# The first whose `address` is found in the URL applies.
servers:
  - address: '/openai/deployments/|^https://[^/]+\.azure\.(com|us|cn)/'
    key_header: api-key
    path: /openai/v1
    max_tokens_field: max_completion_tokens
    reasoning_effort: low
  - address: '^https://([^/]+\.)?api\.openai\.com/'
    max_tokens_field: max_completion_tokens
    reasoning_effort: low
  - address: '^https://generativelanguage\.googleapis\.com/'
    path: /v1beta/openai
    reasoning_effort: low
  - address: ''

# Ollama and llama.cpp read the first, and vLLM the second.
no_reasoning:
  reasoning_effort: none
  chat_template_kwargs: {enable_thinking: false}

# A field is left out when the reason for an HTTP 400 or 422 matches. Some servers do not say that they
# refuse a schema, so that is tried last, whatever the reason.
refusable:
  temperature: temperature
  reasoning_effort: reasoning.effort|thinking level|support thinking
  chat_template_kwargs: chat_template_kwargs
  stream_options: stream_options|include_usage
  max_tokens: max_completion_tokens
  max_completion_tokens: max_completion_tokens
  response_format: ''
  output_config: ''

# These are renamed, and not left out.
other_names:
  max_tokens: max_completion_tokens
  max_completion_tokens: max_tokens
