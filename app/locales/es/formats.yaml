date: long
opening: EEEE d 'de' MMMM 'a las' H:mm
date_words: [de, del]
weekdays: ['lun(?:es)?', martes, 'mi[eé](?:rcoles)?', 'jue(?:ves)?', 'vie(?:rnes)?', 's[aá]b(?:ado)?', 'dom(?:ingo)?']
my_address: mi dirección
someone: alguien
months: [enero|ene, febrero|feb, marzo|mar, abril|abr, mayo|may, junio|jun,
  julio|jul, agosto|ago, septiembre|sep, octubre|oct, noviembre|nov, diciembre|dic]
