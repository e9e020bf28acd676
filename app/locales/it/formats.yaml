date: long
opening: EEEE d MMMM 'alle' H:mm
date_words: [il, º]
weekdays: ['lun(?:ed[iì])?', 'marted[iì]', 'mer(?:coled[iì])?', 'gio(?:ved[iì])?', 'ven(?:erd[iì])?', 'sab(?:ato)?', 'dom(?:enica)?']
my_address: il mio indirizzo
someone: qualcuno
months: [gennaio|gen, febbraio, marzo, aprile, maggio|mag, giugno|giu,
  luglio|lug, agosto|ago, settembre|set, ottobre|ott, novembre, dicembre|dic]
