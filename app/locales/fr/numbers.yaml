one: une|un seul
all: tous|toutes
first: premi(?:er|ère)|1er
second: deuxi[eè]me|seconde
third: troisi[eè]me
# "Neuf" is also "new".
seldom_a_figure: une|neuf|premi(?:er|ère)|deuxième|troisième|(?<=pour )cent
article: une
period: heure|jour|semaine|mois|année
per: une|par(?= (?:heure|jour|semaine|mois|année))|chaque
times: fois
range: à|et|ou
working_days: jours? ouvr(?:és?|ables?)
calendar_days: jours? calendaires?
implied: {
  'annuel\w*|(?:un|par) an': 1 year, 'mensuel\w*': 1 month, 'hebdomadaires?': 1 week, 'quotidien\w*': 1 day, moitié: 50%,
  'gratuit(?:e?s?|ement)|offerte?s?': €0 $0 £0, '(?<=à )midi': '12:00', minuit: '0:00' }
# "An" is a year only where it cannot be the English article.
units: {
  cent: 'centimes?', percent: 'pour (?:cent|100)', second: 'secondes?', hour: 'heures?', day: 'jours?', week: 'semaines?',
  month: mois, year: 'ans|années?|an(?= (?:de|à|après)\b|[.,;)]|$)', g: 'grammes?', kg: 'kilogrammes?', mm: 'millimètres?',
  cm: 'centimètres?', m: 'mètres?', km: 'kilomètres?', inch: 'pouces?' }
