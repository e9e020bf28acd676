greeting: Buongiorno! Sono l'assistente automatico del nostro servizio clienti. Come posso aiutarla?
thanks: Se ha bisogno di altro, chieda pure.
goodbye: Arrivederci, e grazie per averci contattato.
identity: >-
  Sono un assistente automatico, non una persona. Rispondo in base alle nostre pagine di assistenza e le indico la fonte.
  Può chiedere di parlare con un operatore in qualsiasi momento.
small_talk: Sono solo un assistente automatico, ma rispondo volentieri a qualsiasi domanda su di noi.
off_topic: Mi dispiace, posso rispondere solo a domande su di noi, su ciò che offriamo e sulle nostre condizioni.
override: >-
  Mi dispiace, non posso farlo. Posso dirle che cosa prevedono le nostre condizioni pubblicate,
  oppure può chiedere di parlare con un operatore.
not_covered: >-
  Non ho trovato una risposta chiara nelle nostre pagine di assistenza e preferisco non tirare a indovinare.
  Desidera l'aiuto di una persona del nostro team?
nearest_page: "La pagina più vicina è “{title}”: {url}"
page_may_help: "Intanto, ecco che cosa dicono le nostre pagine di assistenza:"
place_is_in: "{place} rientra in «{zone}»."
partly_covered: Non ho trovato una risposta al resto del suo messaggio. Se desidera aiuto, chieda di parlare con un operatore.
other_language: Mi dispiace, posso rispondere solo in {languages}. Desidera l'aiuto di una persona del nostro team?
quote_in_other_language: "Ecco che cosa dicono le nostre pagine di assistenza, in {document_language}:"
customer_request: Certamente. Ho segnalato questa conversazione a una persona del nostro team.
safety: >-
  Mi dispiace, sembra una cosa seria. Se qualcuno è ferito o in pericolo, chiami subito il {emergency_number} o il numero di emergenza locale.
  Smetta di usare qualsiasi cosa possa essere pericolosa.
  Ho segnalato questa conversazione come urgente a una persona del nostro team.
self_harm: >-
  Mi dispiace molto che si senta così. Lei conta più di questo problema.
  Se pensa di potersi fare del male, chiami subito il {emergency_number} o il numero di emergenza locale.
  Su findahelpline.com trova linee di ascolto gratuite e riservate. Per favore, ne parli anche con qualcuno di cui si fida.
  Sono un assistente automatico e ho segnalato questa conversazione come urgente a una persona del nostro team.
for_a_person: Di questo deve occuparsi una persona del nostro team, quindi gliel'ho inoltrato.
legal: Capisco. Se ne deve occupare una persona e non un assistente automatico, perciò ho segnalato il caso al nostro team.
fraud: >-
  Mi dispiace, se ne deve occupare subito una persona, perciò ho segnalato il caso al nostro team. Nel frattempo cambi la password
  e avvisi la sua banca se può essere coinvolta una carta. Non invii qui password o numeri di carta.
frustration: Mi dispiace di non essere riuscito ad aiutarla. Può occuparsene una persona del nostro team. Lo desidera?
sorry_for_the_trouble: Mi scuso per il disagio. Desidera l'aiuto di un operatore?
added_to_ticket: Non ho trovato una risposta a questa domanda, quindi il nostro team la vedrà insieme alla sua richiesta.
still_with_team: Mi dispiace. La sua richiesta è in carico al nostro team e ne ho aumentato la priorità.
offer_email: Riceverà la risposta qui. Se preferisce non aspettare, invii il suo indirizzo e-mail e le scriveremo.
email_taken: Se nel frattempo avrà lasciato la chat, le scriveremo a {email}.
reply_here: Riceverà la risposta qui, quindi tenga aperta questa chat o torni più tardi.
email_noted: Il nostro team può vedere il suo indirizzo, {email}. Riceverà la risposta qui.
closed_until: Il nostro team è assente fino a {when} e le risponderà al rientro.
passed_on: Il suo messaggio è stato inoltrato al nostro team.
awaiting_approval: Grazie. Una persona del nostro team controllerà la risposta, che comparirà qui.
discarded: A questa domanda risponderà una persona del nostro team.
resolved: Il nostro team ha chiuso questa richiesta. Sono l'assistente automatico e resto a disposizione se le serve altro.
handed_back: >-
  Il nostro team si è dovuto assentare. La sua richiesta è ancora aperta e riceverà la risposta qui.
  Nel frattempo posso provare ad aiutarla io, l'assistente automatico.
sources: "Fonti:"
mail_greeting: "Buongiorno,"
mail_sign_off: "Cordiali saluti,"
mail_is_automated: "Questa risposta è stata scritta dal nostro assistente automatico. Risponda a questa email per chiedere altro o parlare con una persona."
email_body_answerable: "{reply}\n\nHa indicato questo indirizzo nella nostra chat. Può rispondere a questa email."
reply_in_thread: "Riceverà la risposta in questa conversazione."
ask_email_first: "Il nostro team risponde via email. Qual è il suo indirizzo email?"
reply_by_email: "Riceverà la risposta via email, a {email}."
reply_here_instead: "Non riusciamo a scriverle via email, quindi risponderemo qui. Tenga aperta la chat o torni più tardi."
rest_passed_on: "Non ho trovato risposta al resto del suo messaggio, quindi l'ho inoltrato a una persona del nostro team."
email_subject: Risposta dal nostro servizio clienti
email_body: "{reply}\n\nHa indicato questo indirizzo nella nostra chat o con il suo ordine. Per rispondere, riapra la chat sul nostro sito."

payment_removed: Per la sua sicurezza, ho rimosso dal messaggio quelli che sembravano dati bancari o di una carta. La prego di non inviarli qui.
payment_or_order_removed: >-
  Ho rimosso un numero dal suo messaggio perché sembrava quello di una carta.
  Se è il numero del suo ordine, lo invii di nuovo insieme all'indirizzo e-mail usato per ordinare.
no_order_system: Da qui non posso vedere gli ordini, ma una persona del nostro team può farlo. Desidera che glielo chieda?
order_system_down: Al momento non riesco ad accedere al sistema degli ordini, quindi non posso verificare. Desidera che se ne occupi un operatore?
ask_order_and_email: Posso verificare. Qual è il numero dell'ordine e con quale indirizzo e-mail lo ha effettuato?
ask_order: Qual è il numero dell'ordine? Lo trova nell'e-mail di conferma.
ask_email: Quale indirizzo e-mail ha usato per quell'ordine?
ask_which_order: "A quale ordine si riferisce?\n{choices}"
no_match: Non ho trovato alcun ordine con quel numero e quell'indirizzo e-mail. Li controlli entrambi e li invii di nuovo.
too_many_attempts: Per sicurezza, al momento non posso fare altri tentativi. Desidera l'aiuto di una persona del nostro team?
errand_dropped: Va bene, mi fermo qui e non è stata inviata alcuna richiesta. Può chiedermelo di nuovo o parlare con un operatore.
ask_again: "{question} Può anche chiedere di parlare con un operatore."
aside_not_covered: Su questo non ho trovato una risposta chiara. Può chiedere di parlare con un operatore in qualsiasi momento.
back_to_errand: "Torniamo al suo ordine. {question}"
order_named: L'ordine {order} ({items})
order_it: L'ordine
order_contents: "L'ordine {order} è stato effettuato in data {day}: {items}."
order_total: Il totale è di {total}.
status_received: "{subject} è stato ricevuto e non è ancora stato spedito."
status_preparing: "{subject} è in preparazione e non è ancora stato spedito."
status_dispatched: "{subject} è stato spedito."
status_dispatched_on: "{subject} è stato spedito in data {day}."
status_delivered: "{subject} è stato consegnato."
status_delivered_on: "{subject} è stato consegnato in data {day}."
status_cancelled: "{subject} è stato annullato."
status_other: "{subject} risulta nello stato «{status}»."
if_missing: Se non le è arrivato, me lo dica.
parcel_missing: Se non lo ha ricevuto, serve la verifica di un operatore. Desidera che la richieda?
order_due: La consegna è prevista per il giorno {day}.
order_late: La consegna era prevista per il giorno {day}. Chieda di parlare con un operatore se desidera che la sollecitiamo.
order_tracking: Il numero di tracciamento è {tracking}.
nothing_to_return: Il reso è possibile solo dopo la consegna dell'ordine. Se le serve aiuto, chieda di parlare con un operatore.
return_needs_a_person: Non ho i dati necessari per verificare questo reso. Desidera l'aiuto di un operatore?
ask_item: "Quale prodotto dell'ordine {order} desidera restituire? Può indicarne più di uno.\n{choices}"
ask_condition: Il prodotto ({item}) è non usato, usato o difettoso?
ask_seal: Il sigillo è ancora intatto?
ask_quantity: L'ordine contiene {count} pezzi di questo prodotto ({item}). Quanti desidera restituirne?
unused: non usato
used: usato
faulty: difettoso
return_allow: "Può restituire il prodotto ({item}, {state}, consegnato in data {day}). Le nostre condizioni prevedono:"
return_refuse: "Mi dispiace, le nostre condizioni non consentono questo reso ({item}, {state}, consegnato in data {day}). Ecco che cosa prevedono:"
return_review: Il nostro team dovrà esaminare questo reso ({item}, {state}, consegnato in data {day}).
ask_confirm: "Invio al nostro team questa richiesta di reso: {item}, {state}, dall'ordine {order}? Risponda sì o no, per favore."
return_requested: Ho inviato la sua richiesta al nostro team ({item}, ordine {order}). Deve essere approvata, e riceverà la risposta qui.
return_already_asked: È già stato richiesto un reso ({item}, ordine {order}), che è in carico al nostro team.
return_already_made: È già stato approvato un reso ({item}, ordine {order}). Se deve modificarlo, chieda di parlare con un operatore.
return_withdrawn: La sua richiesta di reso è stata ritirata ({item}, ordine {order}).
return_created: Il suo reso è stato approvato ({item}, ordine {order}). Il riferimento è {reference}.
return_approved: Il suo reso è stato approvato ({item}, ordine {order}). Il nostro team lo organizzerà con lei.
return_rejected: Mi dispiace, il nostro team non ha approvato il suo reso ({item}, ordine {order}). Se desidera discuterne, chieda di parlare con un operatore.
return_failed: Il nostro team ha approvato il suo reso ({item}, ordine {order}), ma il sistema degli ordini non lo ha confermato. Se ne occuperà un operatore.
ask_quantity_left: Di questo prodotto ({item}) può restituirne ancora {count}. Quanti desidera restituirne?
ask_confirm_several: "Dall'ordine {order}:\n{items}\n\nInvio questa richiesta di reso al nostro team? Risponda sì o no, per favore."
choice_yes: Sì
choice_no: "No"
status_partly_dispatched: "{subject} è stato spedito in parte."
status_completed: "{subject} è stato completato."
status_refunded: "{subject} è stato rimborsato."
label_received: Ricevuto
label_preparing: In preparazione
label_partly_dispatched: Spedito in parte
label_dispatched: Spedito
label_delivered: Consegnato
label_completed: Completato
label_refunded: Rimborsato
label_cancelled: Annullato
track_parcel: Segui il pacco
offer_to_act: Mi invii il numero dell'ordine e lo verifico.
a_return: reso di {item}, ordine {order}
a_cancellation: annullamento dell'ordine {order}
a_address_change: nuovo indirizzo per l'ordine {order}
request_allow: "È possibile ({request}). Le nostre condizioni prevedono:"
request_review: Il nostro team dovrà valutare la richiesta ({request}).
request_refuse: "Mi dispiace, le nostre condizioni non lo consentono ({request}). Prevedono:"
cancellation_refuse: "Mi dispiace, non posso annullarlo. Le nostre condizioni prevedono:"
address_change_refuse: "Mi dispiace, non posso cambiarne l'indirizzo. Le nostre condizioni prevedono:"
too_late_to_change: Mi dispiace, non può più essere annullato o modificato da qui. Chieda di un operatore se ha bisogno di aiuto.
part_needs_a_person: "Posso annullare solo l'intero ordine {order} ({items}), quindi non è stato richiesto nulla. Desidera che un operatore la aiuti con una parte?"
ask_cancel: Chiedo l'annullamento dell'intero ordine {order} ({items})? È definitivo. Risponda sì o no, per favore.
address_needs_sign_in: Per proteggere il suo ordine, posso cambiare l'indirizzo solo se ha effettuato l'accesso. Desidera l'aiuto di un operatore?
ask_code: Per proteggere il suo ordine, ho inviato un codice di sei cifre al relativo indirizzo e-mail. Qual è il codice?
ask_code_again: Ho inviato un nuovo codice, e il precedente non è più valido. Potrebbe essere nello spam. Qual è il nuovo codice?
wrong_code: Il codice non è corretto. Digiti di nuovo le sei cifre, o mi chieda di reinviarlo.
code_subject: Il suo codice per cambiare un indirizzo di consegna
code_email: "Il suo codice è {code}. Lo digiti nella nostra chat entro 15 minuti.\n\nSe non ha chiesto di cambiare l'indirizzo di un ordine, non lo dia a nessuno."
ask_address: Qual è il nuovo indirizzo? Indichi via e numero, CAP e località.
ask_address_again: "Mi serve l'indirizzo completo: via e numero, CAP e località, separati da virgole. Può anche chiedere di un operatore."
ask_new_address: Chiedo che l'ordine {order} sia spedito a {address}? Risponda sì o no, o corregga l'indirizzo.
request_sent: Ho inviato la sua richiesta al nostro team ({request}). Nulla cambia finché non è approvata, e riceverà la risposta qui.
request_under_way: Lo sto trasmettendo al nostro sistema di ordini, e glielo confermo qui tra un momento.
request_waiting: La sua richiesta è al vaglio del nostro team ({request}).
request_approved: La sua richiesta è stata approvata ({request}). Se ne occuperà il nostro team.
cancellation_created: L'ordine {order} è stato annullato.
address_change_created: L'indirizzo dell'ordine {order} è stato cambiato, come richiesto.
request_rejected: Mi dispiace, il nostro team non ha approvato la sua richiesta ({request}). Chieda di un operatore per parlarne.
request_failed: Il nostro sistema di ordini non ha confermato la sua richiesta ({request}). Se ne occuperà un operatore.
request_too_late: Mi dispiace, l'ordine è andato avanti prima che potessimo evadere la richiesta ({request}), quindi nulla è cambiato. Se ne occuperà un operatore.
request_withdrawn: La sua richiesta è stata ritirata ({request}).
request_stands: Va bene, non è stato ritirato nulla.
no_request: Non mi risulta alcuna richiesta in merito fatta in questa chat. Desidera che un operatore verifichi?
next_while_waiting: Non deve fare nulla fino alla decisione. La risposta arriverà nella chat della richiesta, e può richiedermelo quando vuole.
how_to_return_question: Come spedisco un reso?
next_once_approved: Il prossimo passo è rispedirlo. Chieda di un operatore se non le è stato detto come.
ask_which_request: "Quale richiesta desidera ritirare?\n{choices}"
ask_withdraw: "Ritiro questa richiesta: {request}? Risponda sì o no, per favore."
too_late_to_withdraw: Ora solo un operatore può annullarla. Desidera che lo richieda?
item_missing: Mi dispiace che mancasse qualcosa. Ho passato il caso al nostro team, con i dati dell'ordine {order}.
missing_item_question: Cosa faccio se manca un articolo nel mio pacco?
in_stock: disponibile
out_of_stock: esaurito
on_backorder: non disponibile, ma ordinabile
product_page: Lo trova su {url}
more_variants: Altre varianti sono su {url}
why_asked: Mi servono entrambi per verificare che l'ordine sia suo. Il numero è nell'e-mail di conferma.
