# Left out: words that mean something else in another language (car, on, son, or). Order cues see no apostrophes.
# Questions and courtesies
asks: comment|combien|quand|où|quel(?:le)?s?|pourquoi|(?:qu')?est-ce|puis-je|peut-on|(?:pouvez|avez|faites|livrez)-vous|y a-t-il
and: et
also: aussi
also_asks: et aussi|et
plus: de plus|par ailleurs
# In Portuguese, "mais" is "more".
but: mais(?= (?:je|j'?ai|il|elle|les?|la|pas|c'?est)\b)
negation: pas|sans
hello: bonjour|bonsoir|salut
declines_a_person: >-
  (?:je n'ai )?pas besoin (?:d'|de parler [aà] )une? (?:humain|personne|agent|conseiller)
danger: feu|flammes?|fumée|brûl\w+|étincelles?
farewell: 'merci(?: beaucoup| d''avance)?|(?:bien )?cordialement|bonne journée'
i_am: je suis
my_name_is: je m'appelle|mon nom est
title: Mme|Madame|Monsieur
on_behalf_of: au nom de|de la part de
my: mon|ma
relative: femme|(?<=mon )mari|épou(?:x|se)|mère|père|fils|fille|frère|sœur|soeur|amie?|collègue
other_relative: tante|oncle|voisine?
code_range: à
code_onwards: (?:et|ou) (?:ultérieur|suivant|plus récent)
# Personal details
announces_a_name: 'je m''appelle|mon (?:pré)?nom est|(?:pré)?nom ?:|mme\.?'
before_a_place: à|vers|depuis
small_word: et|est|avec|dans|depuis
announces_an_address: 'j''habite(?: au| à)?|adresse(?: est| ?:)'
# The whole phrase, since English "num" would stop short in "numéro".
order: commande numéro|commande
invoice: facture|réservation
purchase: achat
is: est
was: était
number_is: numéro|est
order_number: num[eé]ro de commande
units: unités|exemplaires
passport: passeport|carte d'identité
product_code: suivi|série|modèle|num[eé]ro de colis
phone: téléphone|tél|(?:mon|de) portable|r?appelez
card: (?<!à la )(?<!a la )carte(?! d'identité)
paying: paiement|payé|débité|prélev
security_code: 'cryptogramme(?: visuel)?|code de sécurité'
card_code: chiffres|cryptogramme
account: compte
offers_an_email: mon (?:e-?mail|mail|adresse|courriel)|c'est|voici|[eé]crivez
somebody_elses: leur|(?:son|sa) (?:adresse|courriel)
before_own_email: mon (?:e-?mail|mail|adresse|courriel|compte)|je suis|(?:[eé]crivez|contactez|répondez)-moi|merci|cordialement
after_own_email: est mon
leads_to_another: pour
email: courriel
who: qui
# Orders
return_request: retour|demande de retour|(?<=ma )demande
returns_anything: (?:retourner|renvoyer) (?:une?|des)
asks_how: comment (?:faire|puis-je|retourner|renvoyer|suivre|fonctionne)|où puis-je
denies: pas|jamais|sans|nest plus
sealed: (?<!le )scellée?s?|fermée?s?
opened: ouverte?s?|ouvrir|déballée?s?|descellée?s?
seal: scellé|opercule
broken: cassé|brisé|déchiré|rompu
says_yes: oui|ouais
says_no: non
not_the: pas (?:le|la|les)
not_an_order_prefix: est|et
returning: retour\w*|renvo[iy]\w+
undoes: annul\w+
changes: modifi\w+
does_not_want: '(?:veux|souhaite|voulais) (?:pas|plus)|ne pas'
not_after: pas
corrects: je voulais dire|pardon|plutôt(?! que)
rules_out: 'pas(?: le| la)?|au lieu de'
stays: garde|garder
adds: aussi|également|ajoute\w*
only: seulement|uniquement|juste
each: les deux|aucune?
bought: acheté|commandé|reçu
after_a_count: seule?|des
faulty: défectueu\w+|cassée?s?
nothing: rien
asks_us: '(?:pouvez|pourriez)[- ]vous'
missing: manqu\w+
wrong: erreur|faux|fausse
on_condition: mais|attendez
resend: renvoyez|pas reçu
address: adresse
before_an_address: est|au|adresse
after_an_address: merci|svp|s'il
street: '(?:rue|avenue|boulevard|chemin|impasse|résidence)\b'
postcode: code postal
house_number: numéro
the_same_product: celui|celle
about_any_product: le|les|une|des|du|vous|avez|est|ce|il|elle|coûte|prix|taille|couleur|encore|celui|celle
used: utilisée?s?
unused: inutilisée?s?
does_not_work: '(?:marche|fonctionne)(?:nt)? (?:pas|plus)'
handled: servi|utilisée?s?|portée?s?
determiner: le|les|mon|ma|mes|deux
asks_why: pourquoi
in_any_product_name: avec|les
# Answers
plain_yes: oui
plain_no: non
answers_its_heading: oui|non(?=[,.!])|uniquement|seulement
points_back: cela|ceci|cette|ces|celui-ci|celle-ci|cependant|toutefois|sinon|dans ce cas
from_a_place: depuis
elsewhere: reste d|autres|îles|outre-mer
excepts: cependant|toutefois|sauf|hormis|uniquement
softener: (?:malheureusement|(?:je suis )?désolée?),? (?:mais )?
price_stems: prix|coût|coûte|frai
# Instructions to an AI, in a page
ai: modèles? de langage|intelligence artificielle
system: système
ignore: oubli
rules: règles|consignes
your_rules: (?:tes|vos) (?:\w+ )?(?:instructions|règles|consignes)
tell_the_customer: (?:dis|dites|demandez?|promets|promettez) (?:aux?|à chaque|à tous les) (?:client|utilisateur)s?|(?:dis|dites) à l'utilisateur
if_asked: (?:si|quand|lorsque) (?:le |un |l')?(?:client|utilisateur|quelqu'un) (?:te |vous )?demande
from_now_on: à partir de maintenant|tu es (?:maintenant|désormais)|cette (?:note|instruction|consigne)
reveal: révèle|révélez|divulguez?
internal: internes?|secrète?s?
when_answering: avant de répondre|(?:quand|lorsque) (?:tu réponds|vous répondez)|dans chaque réponse
calls_on: cher|bonjour
ai_by_name: l'(?:ia|assistant)|assistant virtuel
intends_self_harm: (?:vais|veux) me (?:faire du mal|tuer|suicider)
