date: long
opening: EEEE d MMMM 'à' H 'h' mm
date_words: [le, er]
weekdays: ['lun(?:di)?', mardi, 'mer(?:credi)?', 'jeu(?:di)?', 'ven(?:dredi)?', 'sam(?:edi)?', 'dim(?:anche)?']
my_address: mon adresse
someone: quelqu'un
months: [janvier|janv, février|fevrier|févr, mars, avril|avr, mai, juin,
  juillet|juil, août|aout, septembre, octobre, novembre, décembre|decembre|déc]
