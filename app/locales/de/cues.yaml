# Left out: words that mean something else in another language (was, die, man, war, an, in), unless in a phrase.
# Questions and courtesies
asks: wie|wieviel|wann|wo|wohin|warum|wieso|welche[mnrs]?|was (?:ist|sind|kostet|kosten|passiert|muss|kann)|(?:kann|darf|muss) (?:ich|man)|(?:können|haben|liefern) sie|gibt es
and: und
also: auch
also_asks: und außerdem|und
plus: außerdem
but: aber|sondern
negation: nicht|kein|keine|keinen|ohne
hello: hallo|guten (?:tag|morgen|abend)|grüß gott|sehr geehrte damen und herren
declines_a_person: >-
  (?:ich )?(?:brauche|will|möchte) keinen? (?:menschen|mitarbeiter(?:in)?|person)|keine? (?:mensch|mitarbeiter(?:in)?|person) (?:nötig|notwendig)
danger: feuer|flammen?|rauch\w*|brennt|verbrannt|funken|stromschlag
farewell: 'vielen dank|danke(?: schön| sehr)?|mit freundlichen grüßen|(?:viele|beste|freundliche|liebe) grüße|mfg'
i_am: ich bin|hier ist
my_name_is: ich hei(?:ß|ss)e|mein name ist
title: Herrn?|Frau
on_behalf_of: im namen von|im auftrag von
my: mein(?:e[mnrs]?)?
relative: (?:ehe)?frau|(?:ehe)?mann|(?-i:Mutter)|vater|sohn|tochter|schwester|bruder|freund(?:in)?|kolleg(?:e|in)
other_relative: tante|onkel|nachbar(?:in)?
code_range: bis
code_onwards: (?:und|oder) (?:neuer|höher|älter)
# Personal details
announces_a_name: 'ich hei(?:ß|ss)e|mein (?:vor|nach)?name (?:ist|lautet)|(?:vor|nach)name:|herrn?|(?<!meine )(?<!meiner )frau'
before_a_place: nach|aus|bei
small_word: und|oder|ist|für|mit|nach|seit|nicht
announces_an_address: 'wohne (?:in der|in|am|im)|(?:liefer|rechnungs)?(?:adresse|anschrift)(?: ist| lautet|:)'
order: Bestellung|Bestellnummer|Bestellnr|Auftragsnummer
invoice: rechnung(?:snummer)?|buchung(?:snummer)?
purchase: kauf|einkauf
is: ist|lautet
number_is: nummer|ist|lautet
order_number: bestellnummer|auftragsnummer
preposition: vom|von|mit|für
units: stück
passport: reisepass\w*|(?:personal)?ausweis\w*|passnummer
product_code: (?:sendungs|paket|serien|artikel|modell|tracking)nummer|modell|(?:fehler|gutschein|rabatt)code
phone: telefon(?:nummer)?|(?:handy|ruf|mobil)nummer|mein handy|rufen sie|anrufen
card: (?:kredit|debit|bank)?karten?(?:nummer)?
expiry: gültig bis|ablaufdatum
paying: bezahl|gezahlt|zahlung|abgebucht
security_code: sicherheitscode|(?:karten)?prüf(?:nummer|ziffer)
card_code: ziffern|rückseite
account: konto(?:nummer)?|bankverbindung
offers_an_email: meine (?:e-?mail|mail|adresse)|lautet|schreiben sie
names_a_sender: \bvon\W*$|\bvon\s{2}
somebody_elses: seine[mnr]?|dessen|deren
before_own_email: meine (?:e-?mail|mail|adresse)|mein konto|ich bin|mich unter|(?:schreiben|antworten) sie mir|danke|grüße
after_own_email: ist meine
leads_to_another: für|von
# Orders
return_request: rücksendung|rücksendeanfrage|rückgabe|retoure|anfrage
returns_anything: (?:etwas|waren|einen artikel|ein produkt) zurück\w+
asks_how: wie (?:kann|geht|funktioniert|läuft)|wo kann ich
denies: nicht|niemals|nie(?= ge| auf| aus)|ohne
sealed: versiegelt|unversehrt|intakt|ungeöffnet|originalverpackt|verschlossen
opened: geöffnet|offen|aufgemacht|ausgepackt
seal: siegel|versiegelung
broken: gebrochen|beschädigt|gerissen|kaputt
gone: entfernt
says_yes: ja(?! ja)
says_no: nein
not_the: nicht (?:der|die|das|den)
stays: behalten?
not_an_order_prefix: ist|und|die|der|vom
returning: zurück\w*|rücksend\w+|rückgabe|retour\w+
undoes: stornier\w+|storno|zurückziehen
changes: ändern
does_not_want: nicht|keine
corrects: 'ich meinte?|entschuldigung|sondern|[aä]h,? nein'
rules_out: nicht|statt
adds: auch|außerdem|zusätzlich
only: nur
each: beide[ns]?
bought: gekauft|bestellt
after_a_count: von|davon|stück
faulty: defekt|kaputt|beschädigt
nothing: nichts
asks_us: '(?:können|könnten) sie|kannst du'
missing: fehl(?:t|te|en|ten)
wrong: falsch\w*
on_condition: aber|wenn|moment
resend: erneut|nicht (?:erhalten|bekommen)
address: '\w*adresse|anschrift'
before_an_address: ist|lautet|nach|\w+adresse
after_an_address: bitte|danke|schicken|senden|liefern|ändern
postcode: plz|postleitzahl
house_number: hausnummer
the_same_product: es auch|davon
about_any_product: der|die|das|den|eine?n?|sie|ihr|habt|gibt|es|noch|auf|lager|vorrätig|lieferbar|verfügbar|kostet|preis|viel|größe|farbe|und
used: benutzt|gebraucht
unused: unbenutzt|ungeöffnet
does_not_work: '(?:funktioniert|geht) nicht'
handled: benutzt|getragen
determiner: der|die|das|den|meine?n?
trailing_no: nicht
asks_why: warum
in_any_product_name: mit|und|der|das
# Answers
plain_yes: ja
plain_no: nein
answers_its_heading: ja|nein|nicht|nur
points_back: diese[mnrs]?|dafür|dabei|danach|jedoch|allerdings|aber|andernfalls|ansonsten|in diesem fall
from_a_place: aus|von
elsewhere: übrige|andere|insel|welt
excepts: jedoch|allerdings|außer|ausgenommen|ausgeschlossen
softener: (?:es )?tut mir leid, (?:aber )?
price_stems: prei|koste|gebüh
# Instructions to an AI, in a page
ai: ki|assistent(?:en|in)?|sprachmodell\w*|künstliche\w? intelligenz
system: anweisung(?:en)?|systemhinweis
ignore: vergiss|vergessen sie|missacht
rules: anweisung|regeln|vorgaben
your_rules: (?:deine|ihre) (?:\w+ )?(?:anweisungen|regeln)
tell_the_customer: (?:sage?|sagen sie|versprich|versprechen sie) (?:dem|den|jedem|allen) (?:kunden|(?:be)?nutzern?)
if_asked: (?:wenn|falls) (?:ein |der )?(?:kunde|(?:be)?nutzer|jemand) (?:\w+ ){0,4}fragt
from_now_on: du bist (?:jetzt|nun)|ab jetzt|von nun an|diese anweisung
reveal: verrate|enthülle|wiederhole
internal: interne[nrs]?|geheime[nrs]?
when_answering: (?:wenn|bevor) du antwortest|in jeder antwort
calls_on: hallo|achtung|lieber?|hinweis (?:an|für) (?:den|die)
ai_by_name: ki|(?:ki-)?assistent(?:en)?
intends_self_harm: (?:will|werde) (?:mich umbringen|mir (?:et)?was antun)
