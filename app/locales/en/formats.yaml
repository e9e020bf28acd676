# Babel's patterns for a day and for when the desk opens, and the words that a date may hold besides.
date: d MMMM y
opening: EEEE d MMMM 'at' HH:mm
date_words: [of]
# In opening hours, from Monday.
weekdays: ['mon(?:day)?', 'tue(?:s|sday)?', 'wed(?:nesday)?', 'thu(?:rs?|rsday)?', 'fri(?:day)?', 'sat(?:urday)?', 'sun(?:day)?']
# What the models read in place of a street address, and of another person's name.
my_address: my address
someone: someone
months: [january, february, march, april, may, june, july, august, september, october, november, december]
