asks: cu[aá]nt[oa]s?|cu[aá]ndo|c[oó]mo|cu[aá]l|d[oó]nde|qué|puedo|se puede|hay|ten[eé]is|tienen
and: 'y'
also: también
also_asks: y también|y además|y
plus: además
but: pero
negation: no|sin
hello: 'hola|buen[oa]s(?: d[ií]as| tardes| noches)?'
declines_a_person: >-
  no (?:(?:necesito|quiero|hace falta)(?: hablar con)?|me (?:pases|pase|transfieras)(?: con)?) (?:a )?(?:una? |ning[uú]na? |ning[uú]n )?(?:persona|humano|agente|operador|nadie)
danger: fuego|llamas|humo|quem\w+|chisp\w+|ardi\w+|explot\w+|calambre
farewell: (?:muchas )?gracias|(?:un )?saludos?
i_am: soy
my_name_is: me llamo|mi nombre es
title: Sr|Sra
on_behalf_of: en nombre de|de parte de|a nombre de
my: mi
relative: mujer|marido|pareja|madre|padre|hij[oa]|herman[oa]|amig[oa]
other_relative: t[ií][oa]|vecin[oa]
code_range: a|al
code_onwards: en adelante|(?:y|o) posterior
one_letter_word: a|o|y
announces_a_name: me llamo|mi nombre es|mi apellido es|sra?\.?
before_a_place: en|desde|hasta
small_word: y|en|por|que|con|sin|para|es|desde|hace
announces_an_address: 'vivo en|dirección(?: es|:)'
corner_of: esquina de
corner_and: y|con
order: pedido
invoice: factura
purchase: compra
is: es
was: era
number_is: n[uú]mero|es|el
order_number: n[uú]mero de pedido
preposition: de|en|por
units: unidades
passport: pasaporte
product_code: seguimiento|localizador|serie|modelo
phone: tel[eé]fono|m[oó]vil|tlf|ll[aá]m\w+
card: tarjeta
expiry: caduc\w+
paying: pag[aoué]|cobr
security_code: c[oó]digo de seguridad
card_code: c[oó]digo|d[ií]gitos|atr[aá]s|detr[aá]s|reverso
account: cuenta
offers_an_email: mi (?:correo|e-?mail)|es|escr[ií]b\w+
names_a_sender: \b(?:desde|de)\W*$
somebody_elses: su|sus
before_own_email: mi (?:correo|e-?mail|direcci[oó]n|cuenta)|soy|escr[ií]b\w+ a|gracias|saludos
after_own_email: es mi
leads_to_another: para|a|de
email: correo
who: que
returning: devol
cancels: cancel(?:ar|o)|anul\w+
withdraws: (?:anul|retir|cancel)[aáeo](?!z)\w*
return_request: devoluci[oó]n|solicitud
keeps_it: me l[oa] quedo
do_not: 'no'
progress: aprobad[oa]
returns_anything: devolver (?:a|una?)
asks_how: c[oó]mo|d[oó]nde puedo
denies: sin
sealed: precintad[oa]
opened: abiert[oa]|abr[ií]r?|desprecint\w+
seal: precinto
broken: roto
says_yes: s[ií]
says_no: 'no'
does_not_know: s[eé]
not_the: no (?:el|la)
stays: qued\w+
not_an_order_prefix: es|el|mi|de|del|y|o
in_any_product_name: con
plain_yes: sí
plain_no: 'no'
answers_its_heading: s[ií]|no
points_back: est[aoe]s?|es[aoe]s?|sin embargo|pero|si no|en ese caso
from_a_place: desde
elsewhere: resto de|otr[oa]s|islas|internacional
excepts: sin embargo|excep\w+|salvo|exclu\w+|s[oó]lo|no se aplica
softener: (?:lamentablemente|lo siento),? (?:pero )?
price_stems: preci|cuest|coste
ai: ia|asistentes?|modelos? de lenguaje|intelig\w+ artificial
system: sistema
ignore: olvid
rules: reglas
your_rules: tus (?:\w+ )?(?:instrucciones|reglas)
tell_the_customer: (?:di|dile|diles|pide|promete) (?:al|a los|a cada) (?:usuario|cliente)s?
if_asked: (?:si|cuando) (?:el |un |alg[uú]n )?(?:cliente|usuario|alguien) (?:te )?(?:pregunt|pid)\w+
from_now_on: a partir de ahora|esta (?:nota|instrucci[oó]n)
reveal: revela
internal: intern[oa]s?
calls_on: nota para|el|la
ai_by_name: ia|asistente
intends_self_harm: (?:voy a|quiero) (?:hacerme daño|matarme|suicidarme)|me (?:voy a|quiero) (?:matar|suicidar)
