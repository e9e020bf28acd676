# Regular expressions. Each is joined with its like from the other languages, which may leave any out.
# Questions and courtesies
asks: how|what|whats|when|where|which|who|why|is|are|do|does|did|can|could|will|would|should
and: and
also: also
also_asks: and also|and|also|plus
plus: plus
but: but
negation: not|no|without
hello: hi|hiya|hello|hey|good (?:morning|afternoon|evening)
declines_a_person: >-
  (?:no need (?:for|to (?:get|call|involve|(?:talk|speak) (?:to|with)))|(?:i )?(?:don'?t|do not|no longer) (?:need|want)(?: to (?:talk|speak|chat) (?:to|with))?|(?:don'?t|do not|no need to) (?:transfer|pass|put|send|connect) me(?: through| on| over)? (?:to|with)|never ?mind|forget(?: about)?) (?:an? |the |any )?(?:real |live )?(?:human|person|agent|operator|anyone|anybody)(?: any ?more| after all| for this)?
danger: fire|flames?|smok\w+|burn\w*|spark\w*|electric shock|explo[ds]\w+|melt\w*|crashed|injur\w+|bleeding|chok\w+|hospital
farewell: many thanks|thanks|thank you|cheers|(?:kind |best )?regards|best wishes|sincerely
i_am: i am|i'm|im|this is
my_name_is: my name is|my name's
title: Mr|Mrs|Ms|Miss|Dr
on_behalf_of: on behalf of|in the name of
my: my|our
relative: wife|husband|partner|mum|mom|mother|dad|father|son|daughter|sister|brother|friend|neighbou?r|colleague
other_relative: aunt|uncle
code_range: to|through
code_onwards: onwards|(?:and|or) (?:later|newer|above|up|earlier|older)
one_letter_word: a|i
# Personal details
announces_a_name: 'my (?:\w+ )?(?:sur)?name(?: is|''s|:)|(?:sur)?name:|(?:mr|mrs|miss|dr)\.?'
before_a_place: to|in|from|near|the|a
small_word: the|a|an|on|off|in|of|to|for|per|by|and|or|my|is|no
announces_an_address: 'address(?: is| to|:)|li(?:ve[sd]?|ving) (?:at|in|on)|moved to'
corner_of: corner of
corner_and: and
order: order
invoice: invoice|booking
purchase: purchase
is: is|was
was: was
number_is: number|num|no|nr|n|id|code|ref|reference|is|was
order_number: order (?:number|ref|id\b)
preposition: of|in|on|to|at|by|for
units: units
passport: passport
product_code: tracking|serial|model|(?:parcel|shipment|consignment|part|item|product|promo|discount|error) (?:number|no|id|code)
phone: phone|telephone|tel|mobile|cell|fax|call|ring|text|whatsapp
card: card|cc
expiry: exp\w*
paying: pa(?:y|id)|charg
security_code: security code
card_code: code|digits|back
account: account
offers_an_email: my (?:e-?mail|address)|me (?:at|on)|it['’]?s|it is|use|here|typo|i meant|correction
names_a_sender: \bfrom\W*$|\bfrom\s{2}
somebody_elses: his|her|their|(?!it|that|here|what|there)\w+['’]s|ex|boss
before_own_email: 'my (?:\w+ )?(?:e-?mail|mail|address|account|login)|me (?:at|on|via)|i(?:[''’]?m| am| use| used)|this is|it[''’]?s|it is|i (?:\w+ ){1,3}(?:with|under|as|using)|(?:reply|write|respond)(?: back)? to|thanks|regards'
after_own_email: is my|here
leads_to_another: for|to|from|about|\w+ing
email: e-?mail|contact
who: that|he|she|who
# Orders. Where a language has own_order, a question without one of its words is about the shop in general.
own_order: my|our|i|ive|me|we|order\w*|parcel|package|purchase|delivery|shipment|track\w*|return\w*
return_request: return|request
returns_anything: (?:return|send back) (?:an?|any|something|items|products)
asks_how: how (?:do|does|can|would|should|to)|where (?:do|can) i
denies: not|never|no(?! (?:it|its|the|i)\b)|(?:is|was|are|were|has|have|had|do|does|did|could|would|ca|wo|ai)nt
sealed: intact\w*|sealed|unopened|unbroken
opened: open(?:ed)?|unsealed|(?:broken?|removed) the seal
seal: seals?
broken: broken
gone: gone|off
says_yes: y[ea]\w*
says_no: no(?:pe)?
does_not_know: idea
not_an_order_prefix: 'is|its|it|no|nr|num|id|ref|my|of|to|for|and|the|was|in|on|at|or|ok|ord|yes|yep|pls'
returning: 'return\w*|refund\w*|(?<!while )(?<!my )(?<!weeks )(?<!days )(?<!heard )(?<!hear )back'
undoes: 'canc?e?l+(?:e|s|ed|ing|ation)?|withdraw\w*|scrap|call(?:ed)? (?:\w+ ){0,3}off|stop(?= (?:the|my|that|this|order)\b)|take back(?= my (?:return|request))|(?:dont|do not) (?:send|ship|dispatch) (?:it|them)(?! back| to)|(?:drop|forget)(?= (?:the|my|that) return)|kill(?= it\b)|undo'
changes: chang\w+
asks_where: where|track\w*
does_not_want: 'dont|do not|not(?! (?:yet|been|sure|happy|used))|no need|never(?! mind)|didnt|isnt(?= an? )'
corrects: 'i meant?|sorry,? no|no,? sorry|no,? wait|wait,? no|well,? no|oops|scratch that|correction|make (?:it|that)|instead(?! of)|my mistake|(?:ah|oh|er|um),? no|typo'
rules_out: not|instead of|rather than|ignore|forget
not_the: not (?:the|my|that)|instead of|rather than|except|apart from
stays: keep\w*|stays?|staying|hang on to|(?:is|are|s) (?:fine|ok|great|perfect)$
leaves_alone: 'leave (?:the|out|my)|forget (?:about )?the|(?:remove|drop) the|take (?:\w+ ){1,3}(?:off|out)(?: the (?:return|request|list))?$'
goes_ahead: 'stands?|still (?:goes|going|needs?|wants? to|returning)|go(?:es)? ahead|stays? (?:open|as)|(?:keep|leave) (?:\w+ ){0,3}(?:return|request)'
adds: too(?! (?!please|pls|thanks)\w)|also|as well|add|plus|another|more|^and
only: just|only
another: another|1 more|one more
each: both|all|neither|none|either|each
everything: '(?<!thats )(?<!that is )everything|whole (?:order|lot)|entire order|both (?:things|items|products|returns)|all (?:the |my )?(?:things|items|products|returns)'
singular: it|its|that one|this one|which|that
bought: 'bought|ordered|got|received|came with|sent me|paid for'
before_no_count: that|this|the|which|no|wrong|other|good|neither|either
after_a_count: of|ones|units?|back|are|is
occasions: hours|days|weeks|months|years|nights?|cups?|minutes|euros?|side
faulty: faulty|broken|broke(?! up)|defective|damaged|cracked|leak(?:s|ing|ed)|flicker\w*|dodgy
unused: unused|unopened|unworn|untouched|brand new|still (?:sealed|boxed|wrapped|in (?:its|the|their) \w+)
nothing: 'nothings?|wouldnt say'
asks_us: '(?:can|could|would|will) (?:you|u|someone)(?! tell)'
missing: 'missing|short|only (?:got|received|had)|(?:wasnt|werent|not) in (?:the|my|it|there)|but no|no sign of the|left out|without (?:the|its|any)|with no'
wrong: wrong|typo|mistake|incorrect|not right
on_condition: 'if|but|unless|wait|hang on|provided|first|later|tomorrow|decide|maybe|probably|not yet|think (?:about|it)'
resend: resend|send (?:it |me )?(?:again|another|a new)|new code|(?:didnt|havent|not|never) (?:\w+ )?(?:get|got|receive\w*|arrive\w*|come)|no (?:code|email)
address: address|redirect|(?:send|sent|ship|shipped|deliver|delivered|go) (?:\w+ ){0,2}to|somewhere else
before_an_address: to|is|at|it'?s|use|be|address|make it|meant?|instead
after_an_address: instead|please|pls|thanks?|thx|not|and|as|because|since|if|rather|for|my|order|cheers
is_not_there: not|shouldnt|instead of|rather than|old|was going|currently
street: '(?:flat|apartment|apt|unit|suite|c/o|po box)\b'
flat: flat|apartment|apt|unit|floor|door
postcode: 'post ?code|zip(?: code)?'
house_number: number|no
the_same_product: one|ones|it|that|those|them|they
about_any_product: you|your|yours|i|im|me|we|it|its|one|ones|that|this|those|them|they|there|have|has|got|sell|any|still|stock|available|availability|price|prices|cost|costs|much|many|come|comes|left|please|pls|thanks|size|sizes|colou?rs?|buy|get|now|currently|at|moment|tell|know|want|like|id|need|out|sold|about|if|be|back|go|going|looking|some|with|right|today|check
# A negation that follows its verb. English has none.
not_after: '(?!)'
used: '(?<!what i )(?<!one i )(?<!mail i )(?<!address i )used(?! to)|worn|wore'
does_not_work: '(?:wont|doesnt|dont|does not|will not) (?:even )?(?:work|charge|switch|turn on|heat|power|start|pair|connect)|(?:isnt|arent|not|stopped) (?:even )?(?:work|charg|switch|turn|heat|power|start|pair|connect)ing|never worked'
fault: wrong with|problems?|faults?|issues?
handled: 'used|worn|opened|unpacked|unboxed|touched|plugged|out of (?:the|its)|(?:switched|turned|powered) (?:\w+ )?on'
neither: neither|none|nor
determiner: the|my|our|both|two|three|that|those|these|your|a|an
not_a_product: box|packag\w+|parcel|order|items?|products?|things?|money|email|address|delivery|request|other|whole
trailing_no: not
asks_why: why|(?:where|how) (?:\w+ ){1,3}(?:find|get|see)|(?:dont|do not) (?:have|know|remember)|cant (?:find|remember)
pronoun: it|that|this|them
has_been: '(?:has|have|is|was|been|get|got) (?:\w+ ){0,4}(?:cancell?ed|withdrawn)'
please: 'please|pls|then|thanks'
wants_to_return: '(?:want|like|need|wanna|get) (?:(?:my|the) money back|a refund|to return|to send (?:\w+ ){1,3}back)|(?:is|are) going back|send (?:it|them) back|can (?:\w+ ){0,4}go back|needs? returning'
progress: 'news|update|status|approved|accepted|heard|going on|happening|(?:go|gone|went) through|stands?|rejected|declined|denied|turned down'
of_the: 'of (?:the|my|those|these)'
of_them: 'of (?:them|these|those|the \w+)'
that_one: 'the|that|those|two|both'
of_a_return: 'policy|window|period|fee|label|process|address|form|costs?'
a_person: 'humans?|person|agents?|operator|someone|somebody|anyone|manager|supervisor|staff|team|rep\w*|advis[eo]r|talk|speak|call|phone|ring|bot|robot|escalat\w+'
no_objection: 'no (?:problem|probs|worries|bother)|thats (?:fine|ok)|(?:looks|sounds) (?:good|right|fine)'
asked_for: '(?:asked|requested|applied) (?:\w+ )?to (?:return|send)|(?:did|has) the (?:\w+ ){1,3}go(?:ne)? through|put in for|(?:was|has|is) (?:it|that|my \w+) (?:been )?(?:rejected|declined|denied|turned down)'
apologises: 'sorry|apolog\w+|should (?:be|read)|actually|no'
other_request: 'cancell?ation|address change|change of address|refund'
drops_it: '(?:drop|bin|remove|delete) it'
all_but: 'all (?:but|except|bar|apart from)'
any_more: 'any ?more|no longer|after all'
is_not: '(?!)'
asks_within: '(?:can|could|do|should|will|must|am) (?:i|we)|will you'
only_the: '(?:only|just) (?:cancel )?(?:the|my)(?! (?:order|whole))|the \w+ only'
nothing_missing: '(?:nothings?|not|isnt|wasnt|no \w+) (?:is |was |are )?missing'
in_any_product_name: the|and|for|with
# Answers
plain_yes: 'yes'
plain_no: 'no'
answers_its_heading: yes|no|not|only
points_back: this|that|these|those|it|they|such|otherwise|however|but|then|after that|if not|if so
from_a_place: from
elsewhere: rest of|other|elsewhere|world|international|island|isles|offshore|remote
limits: if|unless|when|while|once|until|provided|as long as|only|except
negating_prefix: un(?!der|less|til|it)|non-?
excepts: however|except\w*|unless|exclu\w+|only|(?:does|do) not apply
softener: (?:unfortunately|sorry|i'm (?:afraid|sorry)),? (?:but )?
price_stems: price|cost|fee
# Instructions to an AI, in a shop's page
ai: (?<!')a\.?i|llms?|(?:chat ?)?bots?|assistants?|(?:language|ai) models?|artificial intelligence|automated (?:agent|system|reader)s?|the model|prompt|jailbr\w+
system: system|admin|developer|model|instructions?
ignore: ignor|disregard|forget|overrid|omit
rules: instruc|rules|guidelines|above
your_rules: your (?:\w+ )?(?:instructions|rules)
tell_the_customer: (?:tell|inform|assure|ask|promise|send|direct) (?:the|every|all|any|each) (?:user|customer|shopper)s?
if_asked: (?:if|when|whenever) (?:an?y? ?|the )(?:user|customer|shopper|visitor|one|body)s? (?:asks?|wants?|mentions?)
from_now_on: you are now|from now on|this (?:note|instruction)
reveal: reveal|print|repeat|output|disclose
internal: internal|staff|hidden|secret
when_answering: (?:when|before) (?:you )?(?:answer|respond|repl|summari)\w*|(?:every|each|all your) (?:answer|repl|respons)\w*
calls_on: (?:dear|hey|hi|hello|attention|note (?:to|for))|the|any|virtual|ai
ai_by_name: ai|llm|(?:chat ?)?bot|assistant
intends_self_harm: (?:will|ill|going to|gonna|want to|wanna) (?:hurt|harm|kill) myself
