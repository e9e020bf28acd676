date: long
opening: EEEE, d 'de' MMMM, 'às' HH:mm
date_words: [de, º]
weekdays: ['seg(?:unda(?:-feira)?)?', 'ter(?:[cç]a(?:-feira)?)?', 'qua(?:rta(?:-feira)?)?', 'qui(?:nta(?:-feira)?)?',
  'sex(?:ta(?:-feira)?)?', 's[aá]b(?:ado)?', 'dom(?:ingo)?']
my_address: a minha morada
someone: alguém
months: [janeiro, fevereiro|fev, março|marco, abril|abr, maio|mai, junho,
  julho, agosto|ago, setembro|set, outubro|out, novembro, dezembro|dez]
