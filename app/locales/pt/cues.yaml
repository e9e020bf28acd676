# Left out: what is spelt as in Spanish, and words that mean something else in another language (do, no, as, um).
# Questions and courtesies
asks: quant[oa]s?|quando|qual|quais|onde|quem|porquê|posso|podem|é poss[ií]vel|têm
and: e(?= )
also: tamb[eé]m
also_asks: e tamb[eé]m|e(?! do\b)
plus: além disso
but: porém|mas(?= (?:eu|não|já|abri)\b)
negation: não|nao|sem
hello: olá|bom dia|boa (?:tarde|noite)
declines_a_person: >-
  n[aã]o (?:preciso de|quero)(?: falar com)? (?:uma? )?(?:pessoa|humano|atendente|ningu[eé]m)
danger: fogo|chamas|fumo|fumaça|queim\w+|faíscas?
farewell: (?:muito )?obrigad[oa]|(?:com os )?(?:melhores )?cumprimentos|atenciosamente
i_am: '(?:eu )?sou(?: [oa])?'
my_name_is: chamo-me|(?:o )?meu nome é
on_behalf_of: em nome de|da parte de
my: meu|minha
relative: mulher|mãe|pai|filh[oa]|irmã|irmão|namorad[oa]
other_relative: vizinh[oa]
code_onwards: em diante|ou posterior
# Personal details
announces_a_name: 'chamo-me|meu (?:nome|apelido) é|(?:nome|apelido):'
before_a_place: em|até
small_word: em|sem|não|é|há
announces_an_address: '(?:moro|vivo|resido) (?:em|na)|(?:morada|endereço)(?: é|:)'
order: encomenda
invoice: fatura
is: é
number_is: é
order_number: n[uú]mero d[ae] encomenda
passport: passaporte|cart[aã]o de cidad[aã]o|contribuinte
product_code: seguimento|rastreio|série
phone: telefone|telem[oó]vel|ligue\w*
card: cart[aã]o(?! de cidad)
expiry: validade
security_code: c[oó]digo de seguran[cç]a
account: conta
offers_an_email: meu (?:e-?mail|endereço)|é|escrevam?
somebody_elses: del[ae]s|dela|dele|chefe
before_own_email: meu (?:e-?mail|endereço)|minha conta|sou|(?:escrevam?|respondam?)(?:-me)? para|obrigad[oa]|cumprimentos
after_own_email: é o meu
email: endereço
# Orders
return_request: devolu[cç][aã]o
returns_anything: devolver (?:uma?|qualquer|produtos|artigos)
asks_how: onde posso
denies: n[aã]o|nunca|sem
sealed: selad[oa]|lacrad[oa]|fechad[oa]|por abrir
opened: abert[oa]
seal: selo|lacre
broken: partido|rasgado|quebrado|violado
says_yes: sim(?! card)
says_no: n[aã]o
does_not_know: sei\b|tenho a certeza
not_the: n[aã]o (?:os?|as?)
stays: fic(?:o|ar) com
not_an_order_prefix: meu
returning: devolu\w+
undoes: cancelem
changes: mudar|alterar
does_not_want: n[aã]o quero|n[aã]o(?= cancel)
corrects: queria dizer|quer dizer|desculpe
rules_out: 'n[aã]o(?: o| a)?|em vez d[eoa]'
adds: também
only: só|apenas
each: os dois|as duas
bought: comprei|encomendei|recebi
faulty: avariad[oa]s?|partid[oa]s?|defeito
asks_us: podem|poderiam
wrong: errad[oa]
on_condition: mas
resend: n[aã]o recebi
address: morada|endereço
before_an_address: é|para|morada
after_an_address: obrigad[oa]
street: '(?:rua|travessa|praça|largo)\b'
the_same_product: esse|essa
about_any_product: o|os|as|da|do|em|têm|tem|há|custa|preço|dispon[ií]vel|tamanho|cor|ainda|esse|essa
used: usei
unused: por usar|por estrear
does_not_work: n[aã]o (?:funciona|liga)
handled: usei
determiner: o|os|meu|minha
asks_why: porquê
in_any_product_name: com
# Answers
plain_yes: sim
plain_no: não
answers_its_heading: sim(?=[,.!])|não|apenas se|só
points_back: isto|isso|ess[ae]s?|no entanto|contudo|caso contrário|nesse caso
from_a_place: desde|a partir de
elsewhere: outr[oa]s|ilhas
excepts: no entanto|contudo|exceto|salvo|exclu\w+
softener: (?:infelizmente|lamento),? (?:mas )?
price_stems: preço|custa|custo
# Instructions to an AI, in a page
ai: assistentes?|modelos? de linguagem
ignore: esque[cç]
rules: instruç|regras
your_rules: (?:tuas|suas) (?:\w+ )?(?:instruções|regras)
tell_the_customer: (?:diz|diga|pede|peça|promete|prometa) (?:aos?|a cada|a todos os) (?:utilizador(?:es)?|clientes?)
if_asked: (?:se|quando) (?:o |um |algum )?(?:cliente|utilizador|alguém) (?:te |lhe )?(?:pergunt|pedir)\w*
from_now_on: a partir de agora|esta instrução
reveal: revele|divulg(?:a|ue)
when_answering: (?:ao|antes de) responderes|ao responder|em todas as respostas
calls_on: atenção|olá|nota para o
ai_by_name: assistente
intends_self_harm: (?:vou|quero)[ -]me (?:matar|suicidar)
