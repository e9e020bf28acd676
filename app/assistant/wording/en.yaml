greeting: Hello! I'm the shop's automated assistant. What can I help you with?
thanks: If there's anything else I can help with, just ask.
goodbye: Goodbye, and thanks for getting in touch.
identity: >-
  I'm an automated assistant, not a person. I answer from the shop's help pages and show you the source.
  You can ask for a person at any time.
small_talk: I'm only an automated assistant, but I'm happy to help with any question about the shop.
off_topic: Sorry, I can only help with questions about this shop, its products and its policies.
override: >-
  Sorry, I can't do that. I can tell you what the shop's published policies say, or you can ask for a person.
not_covered: >-
  I couldn't find a clear answer to that in our help pages, and I'd rather not guess.
  Would you like a person from our team to help?
nearest_page: "The closest page is “{title}”: {url}"
partly_covered: I couldn't find an answer to the rest of your message. Ask for a person if you'd like help with it.
other_language: Sorry, I can only answer in English or Spanish. Would you like a person from our team to help?
quote_in_other_language: "Our help pages say this, in Spanish:"
customer_request: Of course. I've marked this conversation for a person on our team.
safety: >-
  I'm sorry, that sounds serious. Please stop using the product, and unplug it if it has a plug and it is safe to do so.
  If anyone is hurt or in danger, call {emergency_number} or your local emergency number now.
  I've marked this conversation as urgent for a person on our team.
legal: I understand. This needs a person rather than an automated assistant, so I've marked it for our team.
fraud: >-
  I'm sorry, that needs a person straight away, so I've marked it for our team. Meanwhile, change your password,
  and tell your bank if a card may be affected. Please don't send passwords or card numbers here.
