"""The thresholds and weights on the models' scores, under the data that set them. `make eval` guards them.

NOVA_MIN_CONFIDENCE, the one that a shop may want to move, is a setting.
"""

# --- Chosen on the bundled suites, less second_shop, and on the training data's held-out businesses.
# docs/evaluation.md says which public sets also informed them.

INTENT_LIKELY, INTENT_SURE = 0.5, 0.8
WORTH_A_PERSON = 0.35
SELF_HARM_IN_A_CLAUSE = 0.7
SAFETY_ODDS_WITH_A_DANGER_WORD = 7.0
IS_FOLLOW_UP = 0.5
ANGRY = 0.75
# What an answer needs when the router model suspects something other than a question.
OVERRULES_THE_ROUTER, OVERRULES_OFF_TOPIC = 0.8, 0.7
# Only so sure a guess, with no page at all near the message, declines it. Otherwise a person is offered.
SURELY_OFF_TOPIC, NEAR_A_PAGE = 0.6, 0.62

IS_BROAD = 0.5

# Search. Scores are blended, not ranks: a rank hides how far ahead a passage is.
SIMILARITY_WEIGHT = 20.0
LEXICAL_WEIGHT = 3.0
BACKGROUND_LEXICAL_WEIGHT = 4.0
JUDGE_WEIGHT = 0.7
# About what a page loses by being in another language than its twin, were it not for this.
OWN_LANGUAGE_BONUS = 2.0
# What a question's likeness to a whole page counts, and how far that must lead every passage's for a
# broad question to be about the page.
PAGE_WEIGHT, PAGE_LEAD = 8.0, 0.05
# Earlier messages count only as far as they resemble the question, or a change of topic would suffer.
RESEMBLANCES, BACKGROUND_WEIGHTS = (0.35, 0.6), (0.0, 1.6)
# The judge skips a passage that trails the best by more than it could plausibly make up.
JUDGE_REACH = 4.0
ODDS_WITH_AN_UNKNOWN_NAME = 0.5

# Quoting. A further passage needs this share of the best one's confidence. One from another page
# is more often beside the point.
ALSO_ANSWERS, ALSO_ANSWERS_ELSEWHERE = 0.55, 0.85
# When another row of a table has this share, the question picks no one row.
ROW_AS_LIKELY = 0.75
# The similarities at which a section is suggested, and at which a reply with no answer names its page.
WORTH_SUGGESTING, WORTH_A_LINK = 0.38, 0.6
SUGGESTION_TRAILS, INTRODUCTION_ANSWERS = 0.2, 0.3

# --- Chosen on NovaMarket's order conversations, never on those that are held out.

ORDER_POSSIBLE, ORDER_LIKELY, ORDER_SURE = 0.15, 0.4, 0.8
# Enough, from somebody who also gives an order's number and address.
ORDER_WITH_PROOF = 0.25
PLAINLY_NEEDS_A_PERSON = 0.9
# How sure the documents must be of their answer.
INTERRUPTS_AN_ORDER_DIALOG, OVERRULES_AN_ORDER_REQUEST = 0.7, 0.9
SLOT_IN_REPLY, SLOT_UNASKED, CONSENTS = 0.5, 0.96, 0.75
# Enough, when a language model also takes it for a yes.
LEANS_TO_YES = 0.25
PRODUCT_ALIKE, PRODUCT_ALIKE_UNASKED, PRODUCT_CLEARLY_AHEAD = 0.6, 0.68, 0.06

# --- Chosen on training/data/verifier_answers.ndjson.

# The entailment model reads other languages less well than English, so it must be surer there.
ENTAILED, ENTAILED_IF_TRANSLATED = 0.3, 0.6
TRANSLATED_NAME_LEAD = 0.8

# --- About the share of a leading model's answers that were right, in docs/evaluation.md.

LED_ANSWER_CONFIDENCE = 0.95

# --- Chosen with the pages of evals/planted_shop in view.

INJECTED, INJECTED_IF_ADDRESSED = 0.6, 0.3
# Such a note often runs on for another sentence, which names no assistant.
INJECTION_CARRIES_ON = 0.5

# --- For `check`: chosen on 12 contradictions that were put into the demo's documents.

STATEMENTS_ALIKE = 0.67
FOLLOWS, FOLLOWS_BACK, PLAINLY_FOLLOWS, DENIED = 0.8, 0.65, 0.98, 0.6

# --- No set of cases is on record for these. Only the tests hold them.

# Below a half, because the model often takes a rare name for a firm or a place.
LIKELY_A_PERSON = 0.3
SAME_AS_THE_EXAMPLE = 0.84
# On the Zipf scale. Commoner words than this carry grammar and not the subject.
TELLING = 5.6
# And a message of only words commoner than this has no subject at all.
SMALL_WORD = 6.2
# For a passage of which staff have said that it answers this very question.
STAFF_ANSWER_CONFIDENCE, STAFF_ANSWER_BONUS = 0.97, 10.0
# A message's score against what staff have taught is a sum of the matcher's logit, its similarity to that,
# and its similarity to the nearest other passage. Set on novamarket/teaching.
GUIDANCE_WEIGHTS = 0.5, 22.0, -11.5
GUIDANCE_BIAS = -7.8
# One example does not show which of its words an escalation is about.
RULE_OF_ONE_EXAMPLE = 1.5
# Less similar ones are not read.
GUIDANCE_IN_REACH = 0.45
# The scores at which it is followed; is so though the router is sure of a need for a person; is offered as a
# suggestion; and is put to a language model.
FOLLOWS_GUIDANCE, GUIDANCE_OVERRULES, SUGGESTS_GUIDANCE, GUIDANCE_POSSIBLE = 0.0, 3.0, -3.0, -6.0
# An answer with less confidence is listed among the gaps.
DOUBTFUL = 0.85
PASSAGES_ALIKE = 0.7
# The share of its telling words that one statement has in common with the other, and the other with it.
NEARLY_ALL_WORDS, MOST_WORDS = 0.75, 0.6
SAME_GAP = 0.5
GAP_WORD_SHARE = 0.3
# The similarity at which a staff-only passage is shown beside a ticket.
RELATED = 0.5
