date: long
opening: EEEE, d. MMMM, 'um' H:mm 'Uhr'
date_words: [am, den]
# In Spanish "Do" is Sunday, so it is Thursday only at the end of a range such as Mo-Do.
weekdays: ['montags?', 'di(?:enstags?)?', 'mi(?:ttwochs?)?', 'donnerstags?|(?<=(?:Mo|Tu|We)[-–])do', 'freitags?',
  'samstags?|sonnabends?', 'so(?:nntags?)?']
my_address: meine Adresse
someone: jemandem
months: [januar|jänner, februar, märz|mär|mrz, april, mai, juni,
  juli, august, september, oktober|okt, november, dezember|dez]
