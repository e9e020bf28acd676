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
offers_an_email: mi (?:correo|e-?mail)|es|escr[ií]b\w+|errata|quer[ií]a decir
names_a_sender: \b(?:desde|de)\W*$
somebody_elses: su|sus
before_own_email: mi (?:correo|e-?mail|direcci[oó]n|cuenta)|soy|escr[ií]b\w+ a|gracias|saludos
after_own_email: es mi
leads_to_another: para|a|de
email: correo
who: que
return_request: devoluci[oó]n|solicitud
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
not_an_order_prefix: es|el|mi|de|del|y|o
returning: devol\w+|devuelv\w+|reembols\w+
undoes: '(?:canc[eé]l|an[uú]l|ret[ií]r)[aáeéo]\w*'
changes: cambi\w+
asks_where: d[oó]nde
does_not_want: no (?:l[oa]s? |me |se )?(?:quiero|queremos|hace falta|es para)|no (?:me )?l[oa]s?|no(?= (?:cancel|anul|retir)[eé][ins])
corrects: 'quer[ií]a decir|quise decir|quiero decir|me refer[ií]a|perd[oó]n|perdona|mejor dicho|no,? espera|(?:ay|uy|ah),? no|mejor|digo'
rules_out: 'no(?: es| era)?(?: el| la)?|en (?:vez|lugar) del?'
not_the: no (?:el|la|los|las)(?! quiero)|en (?:vez|lugar) del?|menos (?:el|la)
stays: qued\w+
leaves_alone: quita (?:el|la|los|las)|olvida (?:el|la)
goes_ahead: sigue|se mantiene|s[ií] (?:la|lo) devuelvo
adds: tambi[eé]n|añad\w+|adem[aá]s|otr[oa]|^y
only: s[oó]lo|solamente
another: '(?<!el )(?<!la )otr[oa]|un[oa] m[aá]s'
each: amb[oa]s|l[oa]s dos|ningun[oa]|tod[oa]s
everything: todo el pedido|devolver(?:lo)? todo|las dos cosas
singular: que|est[aá]
bought: compr[eé]|ped[ií]|recib[ií]
after_a_count: de|unidad(?:es)?
occasions: vez|d[ií]as|semanas|meses
faulty: defectuos[oa]s?|rot[oa]s?|averiad[oa]s?|estropead[oa]s?
unused: sin (?:usar|estrenar|abrir)|precintad[oa]s?
nothing: nada|no est[aá]n?|no es
asks_us: pod[eé]is|puedes|pueden|podr[ií]a(?:is|s|n)
missing: falta\w*
wrong: mal|equivocad[oa]|error
on_condition: 'pero|espera|siempre que|luego|mañana|quiz[aá]s?|tal vez'
resend: reenv[ií]\w+|no (?:me )?(?:ha )?lleg\w+|otro c[oó]digo
address: direcci[oó]n|(?:env[ií]|mand|entreg)\w+ (?:\w+ ){0,2}(?:a|en)
before_an_address: es|ser[ií]a|direcci[oó]n|mejor|pon|poned
after_an_address: por favor|porfa|gracias|en vez|en lugar|porque|que|no
is_not_there: en vez|en lugar|antigua
street: c/|(?:calle|av|avda|avenida|plaza|pza|paseo|carrer|camino|ronda|traves[ií]a|carretera|ctra|urb\w*|edificio|pol[ií]gono|rambla)\b
flat: piso|puerta|pta|planta
postcode: c\.?p|c[oó]digo postal
house_number: n[uú]mero|portal
the_same_product: '(?:el|la|lo) (?:ten[eé]is|tienen|hay)|ese|esa|y en'
about_any_product: el|la|los|las|lo|un|una|de|del|en|y|hay|ten[eé]is|tienen|tienes|queda\w*|disponible\w*|cuesta\w*|vale|precio|talla|color|est[aá]n?|ese|esa|vend\w+
used: usad[oa]s?|us[eé]|utilizad[oa]s?
does_not_work: no (?:funciona|enciende|carga|va|calienta)n?
handled: usad[oa]s?|abiert[oa]s?|estrenad[oa]s?
neither: 'ningun[oa]|ni|no (?:l[oa]s? )?(?:he|hemos|han?)|tampoco'
determiner: el|la|los|las|mis?|del|una?|dos
not_a_product: caja|pedido|paquete|correo|producto|dinero
trailing_no: no|tampoco
asks_why: por ?qu[eé]|para qu[eé]|d[oó]nde (?:\w+ ){0,2}(?:encuentro|veo|viene|sale)|no (?:lo )?(?:tengo|encuentro|recuerdo)
has_been: '(?:est[aá]|ha|han|hab[eé]is) (?:\w+ ){0,2}(?:cancel|anul|retir)ad[oa]s?'
pronoun: 'lo|la|eso'
wants_to_return: '(?:quiero|quer[ií]a|quisiera|necesito) (?:devolver\w*|(?:el|mi) dinero|un reembolso)'
progress: 'c[oó]mo va|novedades|noticias|estado|aprobad[oa]|aceptad[oa]|rechaz\w+'
of_the: 'de l[oa]s'
that_one: 'esa|las dos'
a_person: 'human[oa]|persona|agente|operadora?|alguien|responsable|hablar|llam\w+'
no_objection: 'no (?:hay problema|pasa nada|importa)|sin problema'
asked_for: '(?:ped[ií]|solicit[eé]) devolver|por ?qu[eé] (?:\w+ ){0,4}rechaz\w+'
other_request: 'cancelaci[oó]n|anulaci[oó]n|cambio de direcci[oó]n'
is_not: 'no (?:est[aá]n?|es|son)'
all_but: 'tod[oa]s menos'
any_more: 'ya no'
asks_within: 'puedo|tengo que'
only_the: 's[oó]lo (?:el|la|los|las)'
nothing_missing: 'no (?:me )?falta\w*'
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
