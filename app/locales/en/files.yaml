# Words in a shop's files and settings, as regular expressions.
{ question_column: 'q|faq|(?:customer )?questions?', answer_column: 'a|(?:our )?(?:answer|reply|response)s?',
  audience_column: audience|visibility, status_column: status|state,
  grouping_column: 'categor\w+|topic|section|products?|country|region',
  personal_column: 'mail|phone|mobile|address|street|post_?code|zip|birth|card_?n|passw|tracking|(?:first|last|full|sur|customer|user|billing|shipping)_?name',
  review_column: review_text|review_body|text|review|body|comment|content,
  product_column: product|product_name|product_title, product_id_column: item|sku|product_id|product_handle,
  label_column: label|sentiment, stars_column: rating|stars|score, positive: 'pos(?:itive)?|good|true|yes',
  negative: 'neg(?:ative)?|bad|false|no', neutral: 'neutral|mixed|n/?a', stars: 'stars?', customers: 'customers?',
  for_staff: staff|intern|agent|employee|private|confiden, not_live: draft|archived|unpublished|hidden|internal,
  page: page, page_abbreviated: 'p\.', of: of, saved_page_files: files, closed: closed, until: to }
