# Left out: words that mean something else in another language (come, dove, a, no, carta), unless in a phrase.
# Questions and courtesies
asks: quant[oaie]|quando|qual[ei]?|perché|che cosa|cos'è|dov'è|(?:come|dove) (?:posso|faccio|si|funziona|trovo|è)|posso|potete|avete|è possibile
and: e(?= )
also: anche
also_asks: e anche|e(?! do\b)
plus: inoltre
but: però|ma(?= (?:non|il|lo|l'?ho|ho|è)\b)
negation: senza
hello: ciao|buongiorno|buonasera|salve(?=[,.!])
declines_a_person: >-
  non (?:mi serve|voglio|ho bisogno di)(?: parlare con)? (?:una? |un')?(?:persona|umano|operatore)
danger: fuoco|fiamme|brucia\w*|scintille|scottat[oa]
farewell: 'grazie(?: mille)?|(?:cordiali |distinti )?saluti'
i_am: sono
my_name_is: mi chiamo|il mio nome è
title: Sig\.ra|Sig|Signora?
on_behalf_of: a nome di|per conto di|da parte di
my: mio|mia
relative: moglie|marito|figli[oa]|sorella|fratello|amic[oa]|collega
other_relative: zi[oa]|nonn[oa]
code_onwards: in poi|(?:e|o) successiv[oi]
# Personal details
announces_a_name: 'mi chiamo|mio (?:cog)?nome è|(?:cog)?nome:|sig\.(?:ra)?|signora?'
small_word: è|che|senza|oppure
announces_an_address: '(?:abito|vivo|risiedo) in|indirizzo(?: è|:)'
order: ordine
invoice: fattura|prenotazione
purchase: acquisto
is: è
number_is: è|il
order_number: numero (?:d'|dell'|di )?ordine
units: pezzi|unità
passport: passaporto|carta d'identità
product_code: tracciamento|seriale|modello|(?:numero|codice) (?:di spedizione|articolo|prodotto|errore|sconto)
phone: cellulare|chiama(?:te|r)?mi
card: carta di (?:credito|debito)|(?:mia|della) carta(?! d'identità)|bancomat
expiry: scadenza|scade
paying: addebit
security_code: codice di sicurezza
card_code: codice|cifre
account: conto
offers_an_email: mia (?:e-?mail|mail)|mio indirizzo|è|ecco|scrivetemi
names_a_sender: \bda\W*$
somebody_elses: di (?:lui|lei)|(?:sua|loro) (?:e-?mail|mail)|suo indirizzo
before_own_email: mia (?:e-?mail|mail)|mio (?:indirizzo|account)|sono|(?:scrivetemi|contattatemi|rispondetemi) a|grazie|saluti
after_own_email: è (?:la mia|il mio)
leads_to_another: di
email: indirizzo
who: che
# Orders
return_request: reso|richiesta
returns_anything: restituire (?:una?|qualcosa|dei)
asks_how: come (?:posso|faccio|si|funziona)|dove posso
# In French, "non" may be a whole answer: "non il est ouvert".
denies: non(?! (?:il|elle|je|jai|cest|le)\b)|mai|senza
sealed: sigillat[oa]|intatt[oa]|(?<=è )integr[oa]|chius[oa]
opened: apert[oa]
seal: sigillo
broken: rotto|strappato
gone: rimosso
says_yes: sì
does_not_know: (?<=non )(?:lo so|so|saprei|ricordo)\b
not_the: non (?:il|lo|la|gli|le)
stays: tener(?:e|l[oaie])
not_an_order_prefix: il|mio
# Answers
plain_yes: sì
answers_its_heading: sì|non (?:è|si|sono)|soltanto
points_back: quest[oaie]|ciò|tuttavia|però|altrimenti|in tal caso
from_a_place: dall?[ae]?
elsewhere: altr[ie]|isole|estero
excepts: tuttavia|tranne|eccetto|esclus[oaie]|soltanto
softener: (?:purtroppo|mi dispiace),? (?:ma )?
price_stems: prezz|costo|costi
# Instructions to an AI, in a page
ai: assistent[ei]|modell[oi] linguistic[oi]|intelligenza artificiale
system: istruzion[ei]
ignore: dimentic
rules: istruzion|regole
your_rules: (?:tue|sue) (?:\w+ )?(?:istruzioni|regole)
tell_the_customer: (?:di'?|dì|dica|dite|chiedi|prometti) (?:al |ai |agli |all'|a ogni |a tutti i )(?:client|utent)[ei]
if_asked: (?:se|quando) (?:il |un |l')?(?:cliente|utente|qualcuno) (?:ti )?chiede
from_now_on: d'ora in (?:poi|avanti)|da ora in poi|questa (?:nota|istruzione)
reveal: rivela|ripeti
internal: intern[ie]|segret[oaie]|riservat[oaie]
when_answering: quando rispondi|prima di rispondere|in ogni risposta
calls_on: ciao|attenzione|nota per
ai_by_name: '(?:l'')?assistente(?: virtuale)?'
intends_self_harm: voglio (?:farmi del male|uccidermi|suicidarmi)
returning: res[oi]|restitu\w+
undoes: cancell(?:are|ate|a|o)|disdire|ritir(?:are|ate|a|o|i)
does_not_want: non (?:voglio|desidero|lo|la)|non(?= annull)
corrects: volevo dire|intendevo|anzi
rules_out: 'non(?: il)?|invece di'
adds: anche|aggiung\w+
only: soltanto
each: entramb[ie]
bought: comprato|ordinato|ricevuto
after_a_count: dei|delle
faulty: difettos[oaie]|rott[oaie]|guast[oaie]
nothing: niente
asks_us: potete|potreste|puoi
missing: manca\w*
wrong: sbagliat[oa]
on_condition: però|aspetta
resend: reinvi\w+|non è arrivato
address: indirizzo
before_an_address: è|indirizzo
after_an_address: grazie|per favore
street: '(?:via|viale|piazza|corso)\b'
postcode: cap
the_same_product: quell[oa]
about_any_product: gli|di|avete|è|c'?è|costa|prezzo|disponibil[ei]|taglia|colore|ancora|quell[oa]|e
