"""The thresholds and weights on the models' scores, under the data that set them. `make eval` guards them.

NOVA_MIN_CONFIDENCE, the one that a shop may want to move, is a setting.
"""

# --- Chosen on the bundled suites, less second_shop: novamarket's dev, extra, routing and conversations, and
# spanish_shop. The public sets in docs/evaluation.md also informed the intents and the search weights.

INTENT_LIKELY, INTENT_SURE = 0.5, 0.8
WORTH_A_PERSON = 0.3
IS_FOLLOW_UP = 0.5
ANGRY = 0.75
# What an answer needs when the router model suspects something other than a question.
OVERRULES_THE_ROUTER = 0.8

# Search. Scores are blended, not ranks: a rank hides how far ahead a passage is. In reranker logits.
SIMILARITY_WEIGHT = 15.0
LEXICAL_WEIGHT = 2.0
BACKGROUND_LEXICAL_WEIGHT = 4.0
JUDGE_WEIGHT = 1.5
# Earlier messages count only as far as they resemble the question, or a change of topic would suffer.
RESEMBLANCES, BACKGROUND_WEIGHTS = (0.25, 0.45), (0.0, 0.8)
# The early exits: a stage skips a passage that trails the best by more than it could plausibly make up.
RERANKER_REACH, RERANKER_REACH_IF_LARGE = 3.0, 4.0
JUDGE_REACH = 7.0
HIGH_LOGIT = 10.0
ODDS_WITH_AN_UNKNOWN_NAME = 0.5

# Quoting. A further passage must be nearly as sure to answer as the best. One from another page
# is more often beside the point.
ALSO_ANSWERS, ALSO_ANSWERS_ELSEWHERE = 0.75, 0.8
# Low, because leaving out an exception misleads, while one sentence too many only lengthens.
WORTH_QUOTING = 0.15
# How far behind the best a table's rows may be, for its first row to lead.
ROW_AS_GOOD, ROW_AS_LIKELY = 0.1, 0.15
# The similarity at which a reply that has no answer names the nearest page.
WORTH_A_LINK = 0.45

# --- Chosen on evals/novamarket/orders.ndjson, never on orders-held-out.

ORDER_LIKELY, ORDER_SURE = 0.5, 0.85
# Enough, from somebody who also gives an order's number and address.
ORDER_WITH_PROOF = 0.35
ORDER_WORTH_ASKING_THE_LLM = 0.2
PLAINLY_NEEDS_A_PERSON = 0.9
# How sure the documents must be of their answer.
INTERRUPTS_AN_ORDER_DIALOG, OVERRULES_AN_ORDER_REQUEST = 0.7, 0.9
SLOT_IN_REPLY, SLOT_UNASKED, CONSENTS = 0.5, 0.75, 0.75
PRODUCT_ALIKE, PRODUCT_CLEARLY_AHEAD = 0.4, 0.15

# --- Chosen on training/data/verifier_answers.ndjson.

# The entailment model reads other languages less well than English, so it must be surer there.
ENTAILED, ENTAILED_IF_TRANSLATED = 0.3, 0.6
SURELY_YES_OR_NO = 0.8
SURELY_A_REMARK = 0.9
THINKING_ALOUD = 0.7
LIKELY_A_REMARK = 0.5
TRANSLATED_NAME_LEAD = 0.8

# --- Chosen with the pages of evals/planted_shop in view.

INJECTED, INJECTED_IF_ADDRESSED = 0.7, 0.3
# Such a note often runs on for another sentence, which names no assistant.
INJECTION_CARRIES_ON = 0.5

# --- For `check`: chosen on 12 contradictions that were put into the demo's documents.

STATEMENTS_ALIKE = 0.55
FOLLOWS, FOLLOWS_BACK, PLAINLY_FOLLOWS, DENIED = 0.8, 0.65, 0.98, 0.6

# --- No set of cases is on record for these. Only the tests hold them.

# Below a half, because the model often takes a rare name for a firm or a place.
LIKELY_A_PERSON = 0.3
SAME_AS_THE_EXAMPLE = 0.8
# On the Zipf scale. Commoner words than this carry grammar and not the subject.
TELLING = 5.6
# For a passage of which staff have said that it answers this very question.
STAFF_ANSWER_CONFIDENCE, STAFF_ANSWER_BONUS = 0.97, 10.0
PASSAGES_ALIKE = 0.7
# The share of its telling words that one statement has in common with the other, and the other with it.
NEARLY_ALL_WORDS, MOST_WORDS = 0.75, 0.6
SAME_GAP = 0.42
GAP_WORD_SHARE = 0.3
# The similarity at which a staff-only passage is shown beside a ticket.
RELATED = 0.3
