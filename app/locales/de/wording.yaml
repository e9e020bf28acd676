greeting: Guten Tag! Ich bin der automatische Assistent unseres Kundenservice. Wie kann ich Ihnen helfen?
thanks: Wenn ich noch etwas für Sie tun kann, fragen Sie gern.
goodbye: Auf Wiedersehen und vielen Dank für Ihre Nachricht.
identity: >-
  Ich bin ein automatischer Assistent, kein Mensch. Ich antworte anhand unserer Hilfeseiten und nenne Ihnen die Quelle.
  Sie können jederzeit nach einem Mitarbeiter fragen.
small_talk: Ich bin nur ein automatischer Assistent, helfe Ihnen aber gern bei allen Fragen zu uns.
off_topic: Leider kann ich nur bei Fragen zu uns, unserem Angebot und unseren Bedingungen helfen.
override: >-
  Das kann ich leider nicht tun. Ich kann Ihnen sagen, was in unseren veröffentlichten Bedingungen steht,
  oder Sie fragen nach einem Mitarbeiter.
not_covered: >-
  Dazu habe ich auf unseren Hilfeseiten keine eindeutige Antwort gefunden, und ich möchte nicht raten.
  Soll Ihnen jemand aus unserem Team helfen?
nearest_page: "Am ehesten passt die Seite „{title}“: {url}"
page_may_help: "Vorab schon einmal, was auf unseren Hilfeseiten steht:"
place_is_in: "{place} fällt unter „{zone}“."
partly_covered: Auf den Rest Ihrer Nachricht habe ich keine Antwort gefunden. Fragen Sie nach einem Mitarbeiter, wenn Sie dabei Hilfe wünschen.
other_language: Leider kann ich nur auf {languages} antworten. Soll Ihnen jemand aus unserem Team helfen?
quote_in_other_language: "Unsere Hilfeseiten sagen dazu auf {document_language}:"
customer_request: Selbstverständlich. Ich habe dieses Gespräch an jemanden aus unserem Team weitergeleitet.
safety: >-
  Das tut mir leid, das klingt ernst. Wenn jemand verletzt oder in Gefahr ist, rufen Sie sofort die {emergency_number} oder Ihre örtliche Notrufnummer an.
  Bitte benutzen Sie nichts mehr, was gefährlich sein könnte.
  Ich habe dieses Gespräch als dringend an jemanden aus unserem Team weitergeleitet.
self_harm: >-
  Es tut mir sehr leid, dass es Ihnen so geht. Sie sind wichtiger als dieses Problem.
  Wenn Sie glauben, dass Sie sich etwas antun könnten, rufen Sie jetzt die {emergency_number} oder Ihre örtliche Notrufnummer an.
  Auf findahelpline.com finden Sie kostenlose, vertrauliche Hilfetelefone. Bitte sprechen Sie auch mit einem Menschen, dem Sie vertrauen.
  Ich bin ein automatischer Assistent und habe dieses Gespräch als dringend an jemanden aus unserem Team weitergeleitet.
for_a_person: Darum kümmert sich am besten jemand aus unserem Team. Ich habe es weitergegeben.
legal: Ich verstehe. Darum sollte sich ein Mensch kümmern und kein automatischer Assistent, deshalb habe ich es an unser Team weitergeleitet.
fraud: >-
  Das tut mir leid. Darum muss sich sofort jemand kümmern, deshalb habe ich es an unser Team weitergeleitet. Ändern Sie inzwischen Ihr Passwort
  und informieren Sie Ihre Bank, falls eine Karte betroffen sein könnte. Bitte senden Sie hier keine Passwörter oder Kartennummern.
frustration: Es tut mir leid, dass ich Ihnen nicht helfen konnte. Jemand aus unserem Team kann übernehmen. Möchten Sie das?
sorry_for_the_trouble: Entschuldigen Sie die Umstände. Soll Ihnen ein Mitarbeiter helfen?
added_to_ticket: Darauf habe ich keine Antwort gefunden. Unser Team sieht die Frage zusammen mit Ihrer Anfrage.
still_with_team: Das tut mir leid. Ihre Anfrage liegt bei unserem Team, und ich habe ihre Priorität erhöht.
offer_email: Sie erhalten die Antwort hier. Wenn Sie nicht warten möchten, senden Sie Ihre E-Mail-Adresse, dann schreiben wir Ihnen.
email_taken: Falls Sie den Chat bis dahin verlassen haben, schreiben wir an {email}.
reply_here: Sie erhalten die Antwort hier. Lassen Sie den Chat also geöffnet oder kommen Sie später wieder.
email_noted: Unser Team kann Ihre Adresse {email} sehen. Sie erhalten die Antwort hier.
closed_until: Unser Team ist erst am {when} wieder erreichbar und antwortet Ihnen danach.
passed_on: Ihre Nachricht wurde an unser Team weitergeleitet.
awaiting_approval: Vielen Dank. Jemand aus unserem Team prüft die Antwort, danach erscheint sie hier.
discarded: Diese Frage beantwortet Ihnen jemand aus unserem Team.
resolved: Unser Team hat diese Anfrage abgeschlossen. Ich bin der automatische Assistent und für Sie da, wenn Sie noch etwas brauchen.
handed_back: >-
  Unser Team ist gerade verhindert. Ihre Anfrage bleibt offen, und Sie erhalten die Antwort hier.
  Bis dahin kann ich als automatischer Assistent versuchen, Ihnen zu helfen.
sources: "Quellen:"
mail_greeting: "Guten Tag,"
mail_sign_off: "Freundliche Grüße"
mail_is_automated: "Diese Antwort hat unser automatischer Assistent geschrieben. Antworten Sie auf diese E-Mail, um nachzufragen oder eine Person zu erreichen."
email_body_answerable: "{reply}\n\nSie haben diese Adresse in unserem Chat angegeben. Sie können auf diese E-Mail antworten."
reply_in_thread: "Die Antwort erhalten Sie in dieser Unterhaltung."
ask_email_first: "Unser Team antwortet per E-Mail. Wie lautet Ihre E-Mail-Adresse?"
reply_by_email: "Die Antwort erhalten Sie per E-Mail an {email}."
reply_here_instead: "Wir können Ihnen doch keine E-Mail senden und antworten deshalb hier. Lassen Sie den Chat offen oder kommen Sie später wieder."
rest_passed_on: "Auf den Rest Ihrer Nachricht habe ich keine Antwort gefunden und ihn an unser Team weitergegeben."
email_subject: Antwort von unserem Kundenservice
email_body: "{reply}\n\nSie haben diese Adresse in unserem Chat oder bei Ihrer Bestellung angegeben. Um zu antworten, öffnen Sie bitte erneut den Chat auf unserer Website."

payment_removed: Zu Ihrer Sicherheit habe ich aus Ihrer Nachricht entfernt, was nach Karten- oder Bankdaten aussah. Bitte senden Sie solche Daten hier nicht.
payment_or_order_removed: >-
  Ich habe eine Nummer aus Ihrer Nachricht entfernt, weil sie wie eine Kartennummer aussah.
  Falls es Ihre Bestellnummer ist, senden Sie sie bitte noch einmal zusammen mit der E-Mail-Adresse, mit der Sie bestellt haben.
no_order_system: Ich kann Bestellungen von hier aus nicht einsehen, unser Team aber schon. Soll ich dort nachfragen?
order_system_down: Ich erreiche unser Bestellsystem gerade nicht und kann das daher nicht prüfen. Soll sich ein Mitarbeiter darum kümmern?
ask_order_and_email: Das kann ich nachsehen. Wie lautet die Bestellnummer, und mit welcher E-Mail-Adresse haben Sie bestellt?
ask_order: Wie lautet die Bestellnummer? Sie finden sie in Ihrer Bestätigungs-E-Mail.
ask_email: Welche E-Mail-Adresse haben Sie für diese Bestellung verwendet?
ask_which_order: "Welche Bestellung meinen Sie?\n{choices}"
no_match: Ich habe keine Bestellung mit dieser Nummer und dieser E-Mail-Adresse gefunden. Bitte prüfen Sie beides und senden Sie es noch einmal.
too_many_attempts: Aus Sicherheitsgründen kann ich vorerst keine weiteren Angaben prüfen. Soll Ihnen jemand aus unserem Team helfen?
errand_dropped: In Ordnung, ich belasse es dabei. Es wurde nichts beantragt. Sie können sich erneut melden oder nach einem Mitarbeiter fragen.
ask_again: "{question} Sie können auch nach einem Mitarbeiter fragen."
aside_not_covered: Dazu habe ich keine eindeutige Antwort gefunden. Sie können jederzeit nach einem Mitarbeiter fragen.
back_to_errand: "Zurück zu Ihrer Bestellung: {question}"
order_named: Die Bestellung {order} ({items})
order_it: Die Bestellung
order_contents: "Die Bestellung {order} wurde am {day} aufgegeben: {items}."
order_total: Der Gesamtbetrag ist {total}.
status_received: "{subject} ist eingegangen und wurde noch nicht versandt."
status_preparing: "{subject} wird vorbereitet und wurde noch nicht versandt."
status_dispatched: "{subject} wurde versandt."
status_dispatched_on: "{subject} wurde am {day} versandt."
status_delivered: "{subject} wurde zugestellt."
status_delivered_on: "{subject} wurde am {day} zugestellt."
status_cancelled: "{subject} wurde storniert."
status_other: "{subject} hat den Status „{status}“."
if_missing: Falls sie nicht bei Ihnen angekommen ist, sagen Sie mir bitte Bescheid.
parcel_missing: Wenn Sie die Sendung nicht erhalten haben, muss ein Mitarbeiter das prüfen. Soll ich das veranlassen?
order_due: Die Lieferung wird am {day} erwartet.
order_late: Die Lieferung wurde am {day} erwartet. Fragen Sie nach einem Mitarbeiter, wenn wir nachforschen sollen.
order_tracking: Die Sendungsnummer lautet {tracking}.
nothing_to_return: Eine Rücksendung ist erst möglich, wenn die Bestellung zugestellt wurde. Fragen Sie nach einem Mitarbeiter, wenn Sie Hilfe brauchen.
return_needs_a_person: Mir fehlen Angaben, um diese Rücksendung zu prüfen. Soll Ihnen ein Mitarbeiter helfen?
ask_item: "Welches Produkt aus der Bestellung {order} möchten Sie zurücksenden? Sie können mehrere nennen.\n{choices}"
ask_condition: Ist das Produkt ({item}) unbenutzt, benutzt oder defekt?
ask_seal: Ist das Siegel noch unversehrt?
ask_quantity: Die Bestellung enthält {count} Stück dieses Produkts ({item}). Wie viele möchten Sie zurücksenden?
unused: unbenutzt
used: benutzt
faulty: defekt
return_allow: "Sie können das Produkt zurücksenden ({item}, {state}, zugestellt am {day}). In unseren Bedingungen heißt es:"
return_refuse: "Leider lassen unsere Bedingungen diese Rücksendung nicht zu ({item}, {state}, zugestellt am {day}). Dort heißt es:"
return_review: Unser Team muss diese Rücksendung prüfen ({item}, {state}, zugestellt am {day}).
ask_confirm: "Soll ich diese Rücksendeanfrage an unser Team senden: {item}, {state}, aus der Bestellung {order}? Bitte antworten Sie mit Ja oder Nein."
return_requested: Ich habe Ihre Anfrage an unser Team gesendet ({item}, Bestellung {order}). Sie muss noch genehmigt werden. Die Antwort erhalten Sie hier.
return_already_asked: Eine Rücksendung wurde bereits beantragt ({item}, Bestellung {order}). Die Anfrage liegt bei unserem Team.
return_already_made: Eine Rücksendung wurde bereits genehmigt ({item}, Bestellung {order}). Fragen Sie nach einem Mitarbeiter, wenn Sie etwas ändern möchten.
return_withdrawn: Ihre Rücksendeanfrage wurde zurückgezogen ({item}, Bestellung {order}).
return_created: Ihre Rücksendung wurde genehmigt ({item}, Bestellung {order}). Die Referenz lautet {reference}.
return_approved: Ihre Rücksendung wurde genehmigt ({item}, Bestellung {order}). Unser Team stimmt alles Weitere mit Ihnen ab.
return_rejected: Leider hat unser Team Ihre Rücksendung nicht genehmigt ({item}, Bestellung {order}). Fragen Sie nach einem Mitarbeiter, wenn Sie darüber sprechen möchten.
return_failed: Unser Team hat Ihre Rücksendung genehmigt ({item}, Bestellung {order}), aber unser Bestellsystem hat sie nicht bestätigt. Ein Mitarbeiter kümmert sich darum.
ask_quantity_left: Von diesem Produkt ({item}) können Sie noch {count} zurücksenden. Wie viele sollen es sein?
ask_confirm_several: "Aus der Bestellung {order}:\n{items}\n\nSoll ich diese Rücksendeanfrage an unser Team senden? Bitte antworten Sie mit Ja oder Nein."
choice_yes: Ja
choice_no: Nein
status_partly_dispatched: "{subject} wurde teilweise versandt."
status_completed: "{subject} ist abgeschlossen."
status_refunded: "{subject} wurde erstattet."
label_received: Eingegangen
label_preparing: In Vorbereitung
label_partly_dispatched: Teilweise versandt
label_dispatched: Versandt
label_delivered: Zugestellt
label_completed: Abgeschlossen
label_refunded: Erstattet
label_cancelled: Storniert
track_parcel: Sendung verfolgen
offer_to_act: Senden Sie Ihre Bestellnummer, dann prüfe ich das.
a_return: Rücksendung von {item}, Bestellung {order}
a_cancellation: Stornierung der Bestellung {order}
a_address_change: neue Adresse für die Bestellung {order}
request_allow: "Das ist möglich ({request}). In unseren Bedingungen heißt es:"
request_review: Unser Team muss das prüfen ({request}).
request_refuse: "Leider lassen unsere Bedingungen das nicht zu ({request}). Dort heißt es:"
cancellation_refuse: "Leider kann ich sie nicht stornieren. In unseren Bedingungen heißt es:"
address_change_refuse: "Leider kann ich die Adresse nicht ändern. In unseren Bedingungen heißt es:"
too_late_to_change: Leider kann sie hier nicht mehr storniert oder geändert werden. Fragen Sie bei Bedarf nach einem Mitarbeiter.
part_needs_a_person: "Ich kann die Bestellung {order} ({items}) nur ganz stornieren, daher wurde nichts beantragt. Soll Ihnen ein Mitarbeiter mit einem Teil davon helfen?"
ask_cancel: Soll ich die Stornierung der gesamten Bestellung {order} ({items}) beantragen? Sie ist endgültig. Bitte antworten Sie mit Ja oder Nein.
address_needs_sign_in: Zum Schutz Ihrer Bestellung kann ich die Adresse nur ändern, wenn Sie angemeldet sind. Soll Ihnen ein Mitarbeiter helfen?
ask_code: Zum Schutz Ihrer Bestellung habe ich einen sechsstelligen Code an deren E-Mail-Adresse gesendet. Wie lautet er?
ask_code_again: Ich habe einen neuen Code gesendet, der alte gilt nicht mehr. Er könnte im Spam-Ordner liegen. Wie lautet der neue?
wrong_code: Dieser Code stimmt nicht. Bitte geben Sie die sechs Ziffern noch einmal ein, oder lassen Sie ihn erneut senden.
code_subject: Ihr Code zum Ändern einer Lieferadresse
code_email: "Ihr Code lautet {code}. Geben Sie ihn innerhalb von 15 Minuten in unserem Chat ein.\n\nWenn Sie keine Adressänderung verlangt haben, geben Sie ihn niemandem."
ask_address: Wie lautet die neue Adresse? Bitte nennen Sie Straße und Hausnummer, Postleitzahl und Ort.
ask_address_again: "Ich brauche die vollständige Adresse: Straße und Hausnummer, Postleitzahl und Ort, durch Kommas getrennt. Sie können auch nach einem Mitarbeiter fragen."
ask_new_address: Soll ich beantragen, dass die Bestellung {order} an {address} geht? Antworten Sie mit Ja oder Nein, oder korrigieren Sie die Adresse.
request_sent: Ich habe Ihre Anfrage an unser Team gesendet ({request}). Bis zur Genehmigung ändert sich nichts. Die Antwort erhalten Sie hier.
request_under_way: Ich gebe das jetzt an unser Bestellsystem weiter und bestätige es gleich hier.
request_waiting: Ihre Anfrage liegt bei unserem Team ({request}).
request_approved: Ihre Anfrage wurde genehmigt ({request}). Unser Team kümmert sich darum.
cancellation_created: Die Bestellung {order} wurde storniert.
address_change_created: Die Adresse der Bestellung {order} wurde wie gewünscht geändert.
request_rejected: Leider hat unser Team Ihre Anfrage nicht genehmigt ({request}). Fragen Sie bei Bedarf nach einem Mitarbeiter.
request_failed: Unser Bestellsystem hat Ihre Anfrage nicht bestätigt ({request}). Ein Mitarbeiter kümmert sich darum.
request_too_late: Leider war die Bestellung schon zu weit fortgeschritten für Ihre Anfrage ({request}), daher wurde nichts geändert. Ein Mitarbeiter kümmert sich darum.
request_withdrawn: Ihre Anfrage wurde zurückgezogen ({request}).
request_stands: In Ordnung, es wurde nichts zurückgezogen.
no_request: Dazu liegt mir keine Anfrage aus diesem Chat vor. Soll ein Mitarbeiter das prüfen?
next_while_waiting: Bis zur Entscheidung müssen Sie nichts tun. Die Antwort kommt in den Chat, in dem Sie gefragt haben, und Sie können jederzeit nachfragen.
how_to_return_question: Wie sende ich einen Artikel zurück?
next_once_approved: Als Nächstes senden Sie es zurück. Fragen Sie nach einem Mitarbeiter, falls Sie keine Anleitung erhalten haben.
ask_which_request: "Welche Anfrage möchten Sie zurückziehen?\n{choices}"
ask_withdraw: "Soll ich diese Anfrage zurückziehen: {request}? Bitte antworten Sie mit Ja oder Nein."
too_late_to_withdraw: Das kann jetzt nur ein Mitarbeiter rückgängig machen. Soll ich das veranlassen?
item_missing: Es tut mir leid, dass etwas gefehlt hat. Ich habe das mit den Angaben zur Bestellung {order} an unser Team weitergegeben.
missing_item_question: Was tue ich, wenn ein Artikel in meinem Paket fehlt?
in_stock: auf Lager
out_of_stock: nicht auf Lager
on_backorder: nicht auf Lager, aber bestellbar
product_page: Zu finden unter {url}
more_variants: Weitere Varianten finden Sie unter {url}
why_asked: Ich brauche beides, um sicher zu sein, dass es Ihre Bestellung ist. Die Nummer steht in der Bestätigungs-E-Mail.
