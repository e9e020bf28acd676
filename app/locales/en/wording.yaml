greeting: Hello! I'm an automated assistant for our customers. What can I help you with?
thanks: If there's anything else I can help with, just ask.
goodbye: Goodbye, and thanks for getting in touch.
identity: >-
  I'm an automated assistant, not a person. I answer from our help pages and show you the source.
  You can ask for a person at any time.
small_talk: I'm only an automated assistant, but I'm happy to help with any question about us.
off_topic: Sorry, I can only help with questions about us, what we offer and our policies.
override: >-
  Sorry, I can't do that. I can tell you what our published policies say, or you can ask for a person.
not_covered: >-
  I couldn't find a clear answer to that in our help pages, and I'd rather not guess.
  Would you like a person from our team to help?
nearest_page: "The closest page is “{title}”: {url}"
page_may_help: "Meanwhile, our help pages say this:"
place_is_in: "{place} comes under “{zone}”."
partly_covered: I couldn't find an answer to the rest of your message. Ask for a person if you'd like help with it.
other_language: Sorry, I can only answer in {languages}. Would you like a person from our team to help?
quote_in_other_language: "Our help pages say this, in {document_language}:"
customer_request: Of course. I've marked this conversation for a person on our team.
safety: >-
  I'm sorry, that sounds serious. If anyone is hurt or in danger, call {emergency_number} or your local emergency number now.
  Please stop using anything that may be unsafe.
  I've marked this conversation as urgent for a person on our team.
self_harm: >-
  I'm so sorry that you feel this way. You matter more than this problem.
  If you think you might act on these feelings, call {emergency_number} or your local emergency number now.
  You can find free, confidential helplines at findahelpline.com, and please tell someone you trust how you feel.
  I'm an automated assistant, and I've marked this conversation as urgent for a person on our team.
for_a_person: This is one for a person on our team, so I've marked it for them.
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
reply_here: You'll get the reply here, so keep this chat open or come back to it later.
email_noted: Our team can see your address, {email}. You'll get the reply here.
closed_until: Our team is away until {when}, so expect a reply after that.
passed_on: Your message has been passed to our team.
awaiting_approval: Thanks. Someone on our team will check the reply, and it will appear here.
discarded: A person on our team will answer this one.
resolved: Our team has closed this request. I'm the automated assistant, and I'm here if you need anything else.
handed_back: >-
  Our team has been called away. Your request is still open, and they will reply here.
  Meanwhile I, the automated assistant, can try to help.
sources: "Sources:"
mail_greeting: "Hello,"
mail_sign_off: "Kind regards,"
mail_is_automated: "This reply was written by our automated assistant. Answer this email to ask more, or to reach a person."
email_body_answerable: "{reply}\n\nYou gave this address in our chat. You can answer this email."
reply_in_thread: "They will reply in this conversation."
ask_email_first: "Our team replies by email. What is your email address?"
reply_by_email: "They will reply by email, to {email}."
reply_here_instead: "We can't email you after all, so our team will reply here. Keep this chat open or come back to it later."
rest_passed_on: "I couldn't find an answer to the rest of your message, so I've passed it to a person on our team."
email_subject: A reply from our support team
email_body: "{reply}\n\nYou gave this address in our chat or with your order. To answer, open the chat on our site again."

payment_removed: For your safety, I removed what looked like card or bank details from your message. Please don't send them here.
payment_or_order_removed: >-
  I removed a number from your message because it looked like a card number.
  If it is your order number, send it again together with the email address that you ordered with.
no_order_system: I can't see orders from here, but a person on our team can. Would you like me to ask them?
order_system_down: I can't reach our order system just now, so I can't check that. Would you like a person to look into it?
ask_order_and_email: I can look that up. What is the order number, and which email address did you order with?
ask_order: What is the order number? It is in your confirmation email.
ask_email: Which email address did you use for that order?
ask_which_order: "Which order do you mean?\n{choices}"
no_match: I couldn't find an order with that number and email address. Please check both, and send them again.
too_many_attempts: For security, I can't try any more details for now. Would you like a person from our team to help?
errand_dropped: All right, I'll leave it there, and nothing has been requested. You can ask again, or ask for a person.
ask_again: "{question} You can also ask for a person."
aside_not_covered: I couldn't find a clear answer to that. You can ask for a person at any time.
back_to_errand: "Back to your order: {question}"
order_named: Order {order} ({items})
order_it: It
order_contents: "Order {order} was placed on {day}: {items}."
order_total: The total is {total}.
status_received: "{subject} has been received, and has not been dispatched yet."
status_preparing: "{subject} is being prepared, and has not been dispatched yet."
status_dispatched: "{subject} has been dispatched."
status_dispatched_on: "{subject} was dispatched on {day}."
status_delivered: "{subject} has been delivered."
status_delivered_on: "{subject} was delivered on {day}."
status_cancelled: "{subject} was cancelled."
status_other: "{subject} has the status “{status}”."
if_missing: If it has not reached you, tell me.
parcel_missing: If you do not have it, a person needs to look into that. Would you like me to ask one?
order_due: It is expected on {day}.
order_late: It was expected on {day}. Ask for a person if you'd like us to chase it.
order_tracking: The tracking number is {tracking}.
nothing_to_return: A return can be made only once an order has been delivered. Ask for a person if you need help with it.
return_needs_a_person: I don't have the details that I need to check this return. Would you like a person to help?
ask_item: "Which product from order {order} would you like to return? You can name several.\n{choices}"
ask_condition: Is the product ({item}) unused, used, or faulty?
ask_seal: Is its seal still intact?
ask_quantity: "The order has {count} of this product ({item}). How many would you like to return?"
unused: unused
used: used
faulty: faulty
return_allow: "You can return it ({item}, {state}, delivered on {day}). Our policy says:"
return_refuse: "I'm sorry, our policy doesn't allow this return ({item}, {state}, delivered on {day}). It says:"
return_review: Our team will need to look at this return ({item}, {state}, delivered on {day}).
ask_confirm: "Shall I send this return request to our team: {item}, {state}, from order {order}? Please answer yes or no."
return_requested: I've sent your request to our team ({item}, order {order}). It needs their approval, and you'll get the answer here.
return_already_asked: A return has already been requested ({item}, order {order}), and it is with our team.
return_already_made: A return has already been approved ({item}, order {order}). Ask for a person if you need to change it.
return_withdrawn: Your return request has been withdrawn ({item}, order {order}).
return_created: Your return has been approved ({item}, order {order}). Its reference is {reference}.
return_approved: Your return has been approved ({item}, order {order}). Our team will arrange it with you.
return_rejected: I'm sorry, our team has not approved your return ({item}, order {order}). Ask for a person if you'd like to discuss it.
return_failed: Our team approved your return ({item}, order {order}), but our order system did not confirm it. A person will follow it up.
ask_quantity_left: "{count} of this product ({item}) can still be returned. How many would you like to return?"
ask_confirm_several: "From order {order}:\n{items}\n\nShall I send this return request to our team? Please answer yes or no."
choice_yes: "Yes"
choice_no: "No"
status_partly_dispatched: "{subject} has been dispatched in part."
status_completed: "{subject} has been completed."
status_refunded: "{subject} has been refunded."
label_received: Received
label_preparing: Being prepared
label_partly_dispatched: Partly dispatched
label_dispatched: Dispatched
label_delivered: Delivered
label_completed: Completed
label_refunded: Refunded
label_cancelled: Cancelled
track_parcel: Track the parcel
offer_to_act: Send your order number, and I'll check it.
a_return: return of {item}, order {order}
a_cancellation: cancellation of order {order}
a_address_change: new address for order {order}
request_allow: "That is possible ({request}). Our policy says:"
request_review: Our team will need to look at this ({request}).
request_refuse: "I'm sorry, our policy doesn't allow that ({request}). It says:"
cancellation_refuse: "I'm sorry, I can't cancel it. Our policy says:"
address_change_refuse: "I'm sorry, I can't change its address. Our policy says:"
too_late_to_change: I'm sorry, it can no longer be cancelled or changed from here. Ask for a person if you need help with it.
part_needs_a_person: "I can only cancel the whole of order {order} ({items}), so nothing has been requested. Would you like a person to help with part of it?"
ask_cancel: Shall I ask for the whole of order {order} ({items}) to be cancelled? That cannot be undone. Please answer yes or no.
address_needs_sign_in: To protect your order, I can change its address only when you are signed in. Would you like a person from our team to help?
ask_code: To protect your order, I've sent a six-digit code to its email address. What is the code?
ask_code_again: I've sent a new code, and the last one no longer works. It may be in your spam folder. What is the new code?
wrong_code: That code is not right. Please type its six digits again, or ask for a new code.
code_subject: Your code for changing a delivery address
code_email: "Your code is {code}. Type it in our chat within 15 minutes.\n\nIf you did not ask to change an order's address, do not give it to anybody."
ask_address: What is the new address? Please give the street and number, the postcode and the town.
ask_address_again: "I still need the whole address: the street and number, the postcode and the town, with commas between them. You can also ask for a person."
ask_new_address: Shall I ask for order {order} to go to {address}? Please answer yes or no, or correct the address.
request_sent: I've sent your request to our team ({request}). Nothing changes until they approve it, and you'll get the answer here.
request_under_way: I'm passing that to our order system now, and will confirm it here in a moment.
request_waiting: Your request is with our team ({request}).
request_approved: Your request has been approved ({request}). Our team will see to it.
cancellation_created: Order {order} has been cancelled.
address_change_created: The address of order {order} has been changed, as you asked.
request_rejected: I'm sorry, our team has not approved your request ({request}). Ask for a person if you'd like to discuss it.
request_failed: Our order system did not confirm your request ({request}). A person will follow it up.
request_too_late: I'm sorry, the order had moved on before we could act on your request ({request}), so nothing was changed. A person will follow it up.
request_withdrawn: Your request has been withdrawn ({request}).
request_stands: All right, nothing has been withdrawn.
no_request: I have no request about it from this chat. Would you like a person to look into it?
next_while_waiting: You need do nothing until they decide. The answer will come in the chat where you asked, and you can ask me again at any time.
how_to_return_question: How do I send a return back?
next_once_approved: The next step is to send it back. Ask for a person if you have not been told how.
ask_which_request: "Which request would you like to withdraw?\n{choices}"
ask_withdraw: "Shall I withdraw this request: {request}? Please answer yes or no."
too_late_to_withdraw: Only a person can undo that now. Would you like me to ask one?
item_missing: I'm sorry that something was missing. I've passed this to our team, with the details of order {order}.
missing_item_question: What do I do if an item is missing from my parcel?
in_stock: in stock
out_of_stock: out of stock
on_backorder: not in stock, but it can be ordered
product_page: See it at {url}
more_variants: There are more to choose from at {url}
why_asked: I need both to be sure that the order is yours. Its number is in your confirmation email.
