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
frustration: I'm sorry that I haven't been able to help. A person from our team can take it from here. Would you like that?
sorry_for_the_trouble: Sorry for the trouble. Would you like a person to help?
added_to_ticket: I couldn't find an answer to that, so our team will see it along with your request.
still_with_team: I'm sorry about this. Your request is with our team, and I've raised its priority.
offer_email: You'll get the reply here. If you'd rather not wait, send your email address and we'll write to you.
email_taken: If you've left the chat by then, we'll write to {email}.
closed_until: Our team is away until {when}, so expect a reply after that.
passed_on: Your message has been passed to our team.
awaiting_approval: Thanks. Someone on our team will check the reply, and it will appear here.
discarded: A person on our team will answer this one.
resolved: Our team has closed this request. I'm the automated assistant, and I'm here if you need anything else.
handed_back: >-
  Our team has been called away. Your request is still open, and they will reply here.
  Meanwhile I, the automated assistant, can try to help.
email_subject: A reply from our support team
email_body: "{reply}\n\nYou left this address in our chat. To answer, open the chat on our site again."
