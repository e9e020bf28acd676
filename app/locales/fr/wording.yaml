greeting: Bonjour ! Je suis l'assistant automatique de notre service client. Comment puis-je vous aider ?
thanks: Si vous avez besoin d'autre chose, n'hésitez pas.
goodbye: Au revoir, et merci de nous avoir contactés.
identity: >-
  Je suis un assistant automatique, pas une personne. Je réponds à partir de nos pages d'aide et vous indique la source.
  Vous pouvez demander un conseiller à tout moment.
small_talk: Je ne suis qu'un assistant automatique, mais je réponds volontiers à toute question nous concernant.
off_topic: Désolé, je ne peux répondre qu'aux questions sur nous, notre offre et nos conditions.
override: >-
  Désolé, je ne peux pas faire cela. Je peux vous indiquer ce que prévoient nos conditions publiées,
  ou vous pouvez demander un conseiller.
not_covered: >-
  Je n'ai pas trouvé de réponse claire dans nos pages d'aide, et je préfère ne pas répondre au hasard.
  Souhaitez-vous l'aide d'une personne de notre équipe ?
nearest_page: "La page la plus proche est « {title} » : {url}"
page_may_help: "En attendant, voici ce qu'indiquent nos pages d'aide :"
place_is_in: "{place} relève de « {zone} »."
partly_covered: Je n'ai pas trouvé de réponse au reste de votre message. Demandez un conseiller si vous souhaitez de l'aide sur ce point.
other_language: Désolé, je ne peux répondre qu'en {languages}. Souhaitez-vous l'aide d'une personne de notre équipe ?
quote_in_other_language: "Voici ce qu'indiquent nos pages d'aide, en {document_language} :"
customer_request: Bien sûr. J'ai transmis cette conversation à une personne de notre équipe.
safety: >-
  Je suis désolé, cela semble grave. Si quelqu'un est blessé ou en danger, appelez immédiatement le {emergency_number} ou votre numéro d'urgence local.
  Cessez d'utiliser tout ce qui pourrait être dangereux.
  J'ai signalé cette conversation comme urgente à une personne de notre équipe.
self_harm: >-
  Je suis vraiment désolé que vous vous sentiez ainsi. Vous comptez plus que ce problème.
  Si vous pensez pouvoir passer à l'acte, appelez dès maintenant le {emergency_number} ou votre numéro d'urgence local.
  Le site findahelpline.com recense des lignes d'écoute gratuites et confidentielles. Parlez-en aussi à quelqu'un en qui vous avez confiance.
  Je suis un assistant automatique, et j'ai signalé cette conversation comme urgente à une personne de notre équipe.
for_a_person: Cette demande relève d'une personne de notre équipe ; je la lui ai transmise.
legal: Je comprends. Cela relève d'une personne et non d'un assistant automatique, j'ai donc transmis votre demande à notre équipe.
fraud: >-
  Je suis désolé, une personne doit s'en occuper sans attendre, j'ai donc alerté notre équipe. D'ici là, changez votre mot de passe
  et prévenez votre banque si une carte peut être concernée. N'envoyez ici ni mot de passe ni numéro de carte.
frustration: Je suis désolé de ne pas avoir pu vous aider. Une personne de notre équipe peut prendre le relais. Le souhaitez-vous ?
sorry_for_the_trouble: Désolé pour ce désagrément. Souhaitez-vous l'aide d'un conseiller ?
added_to_ticket: Je n'ai pas trouvé de réponse à cette question. Notre équipe la verra avec votre demande.
still_with_team: J'en suis désolé. Votre demande est entre les mains de notre équipe, et j'en ai relevé la priorité.
offer_email: Vous recevrez la réponse ici. Si vous préférez ne pas attendre, envoyez votre adresse e-mail et nous vous écrirons.
email_taken: Si vous avez quitté le chat d'ici là, nous vous écrirons à {email}.
reply_here: Vous recevrez la réponse ici. Gardez ce chat ouvert ou revenez-y plus tard.
email_noted: Notre équipe peut voir votre adresse, {email}. Vous recevrez la réponse ici.
closed_until: Notre équipe est absente jusqu'au {when} et vous répondra à son retour.
passed_on: Votre message a été transmis à notre équipe.
awaiting_approval: Merci. Une personne de notre équipe va vérifier la réponse, qui s'affichera ici.
discarded: Une personne de notre équipe répondra à cette question.
resolved: Notre équipe a clôturé cette demande. Je suis l'assistant automatique, et je reste à votre disposition.
handed_back: >-
  Notre équipe a dû s'absenter. Votre demande reste ouverte, et vous recevrez la réponse ici.
  En attendant, je peux essayer de vous aider en tant qu'assistant automatique.
sources: "Sources :"
mail_greeting: "Bonjour,"
mail_sign_off: "Cordialement,"
mail_is_automated: "Cette réponse a été rédigée par notre assistant automatique. Répondez à cet e-mail pour en savoir plus ou joindre une personne."
email_body_answerable: "{reply}\n\nVous avez indiqué cette adresse dans notre chat. Vous pouvez répondre à cet e-mail."
reply_in_thread: "La réponse vous parviendra dans cette conversation."
ask_email_first: "Notre équipe répond par e-mail. Quelle est votre adresse e-mail ?"
reply_by_email: "La réponse vous parviendra par e-mail, à {email}."
reply_here_instead: "Nous ne pouvons finalement pas vous écrire par e-mail ; notre équipe répondra ici. Gardez ce chat ouvert ou revenez plus tard."
rest_passed_on: "Je n'ai pas trouvé de réponse au reste de votre message ; je l'ai transmis à une personne de notre équipe."
email_subject: Réponse de notre service client
email_body: "{reply}\n\nVous avez indiqué cette adresse dans notre chat ou lors de votre commande. Pour répondre, rouvrez le chat sur notre site."

payment_removed: Pour votre sécurité, j'ai retiré de votre message ce qui ressemblait à des données de carte ou à des coordonnées bancaires. Merci de ne pas les envoyer ici.
payment_or_order_removed: >-
  J'ai retiré un numéro de votre message, car il ressemblait à un numéro de carte.
  S'il s'agit de votre numéro de commande, renvoyez-le avec l'adresse e-mail utilisée pour commander.
no_order_system: Je n'ai pas accès aux commandes, mais une personne de notre équipe peut les consulter. Souhaitez-vous que je le lui demande ?
order_system_down: Je ne peux pas accéder à notre système de commandes pour le moment, et donc pas vérifier. Souhaitez-vous qu'un conseiller s'en charge ?
ask_order_and_email: Je peux vérifier. Quel est le numéro de la commande, et avec quelle adresse e-mail l'avez-vous passée ?
ask_order: Quel est le numéro de la commande ? Il figure dans votre e-mail de confirmation.
ask_email: Quelle adresse e-mail avez-vous utilisée pour cette commande ?
ask_which_order: "De quelle commande s'agit-il ?\n{choices}"
no_match: Je n'ai trouvé aucune commande avec ce numéro et cette adresse e-mail. Merci de vérifier les deux et de me les renvoyer.
too_many_attempts: Par sécurité, je ne peux plus faire d'autre essai pour le moment. Souhaitez-vous l'aide d'une personne de notre équipe ?
errand_dropped: Très bien, j'en reste là, et aucune demande n'a été faite. Vous pouvez recommencer ou demander un conseiller.
ask_again: "{question} Vous pouvez aussi demander un conseiller."
aside_not_covered: Je n'ai pas trouvé de réponse claire sur ce point. Vous pouvez demander un conseiller à tout moment.
back_to_errand: "Revenons à votre commande. {question}"
order_named: La commande {order} ({items})
order_it: Elle
order_contents: "La commande {order} a été passée le {day} : {items}."
order_total: Le total est de {total}.
status_received: "{subject} a été enregistrée et n'a pas encore été expédiée."
status_preparing: "{subject} est en préparation et n'a pas encore été expédiée."
status_dispatched: "{subject} a été expédiée."
status_dispatched_on: "{subject} a été expédiée le {day}."
status_delivered: "{subject} a été livrée."
status_delivered_on: "{subject} a été livrée le {day}."
status_cancelled: "{subject} a été annulée."
status_other: "{subject} a le statut « {status} »."
if_missing: Si vous ne l'avez pas reçue, dites-le-moi.
parcel_missing: Si vous ne l'avez pas reçue, un conseiller doit faire une vérification. Souhaitez-vous que je le lui demande ?
order_due: La livraison est prévue le {day}.
order_late: La livraison était prévue le {day}. Demandez un conseiller si vous souhaitez que nous fassions une relance.
order_tracking: Le numéro de suivi est {tracking}.
nothing_to_return: Un retour n'est possible qu'une fois la commande livrée. Demandez un conseiller si vous avez besoin d'aide.
return_needs_a_person: Il me manque des informations pour vérifier ce retour. Souhaitez-vous l'aide d'un conseiller ?
ask_item: "Quel produit de la commande {order} souhaitez-vous retourner ? Vous pouvez en indiquer plusieurs.\n{choices}"
ask_condition: Le produit ({item}) est-il non utilisé, utilisé ou défectueux ?
ask_seal: Son scellé est-il encore intact ?
ask_quantity: La commande contient {count} exemplaires de ce produit ({item}). Combien souhaitez-vous en retourner ?
unused: non utilisé
used: utilisé
faulty: défectueux
return_allow: "Vous pouvez retourner ce produit ({item}, {state}, livré le {day}). Voici ce que prévoient nos conditions :"
return_refuse: "Je suis désolé, nos conditions ne permettent pas ce retour ({item}, {state}, livré le {day}). Voici ce qu'elles prévoient :"
return_review: Notre équipe devra examiner ce retour ({item}, {state}, livré le {day}).
ask_confirm: "Dois-je envoyer cette demande de retour à notre équipe : {item}, {state}, commande {order} ? Merci de répondre par oui ou par non."
return_requested: J'ai envoyé votre demande à notre équipe ({item}, commande {order}). Elle doit être approuvée, et vous recevrez la réponse ici.
return_already_asked: Un retour a déjà été demandé ({item}, commande {order}), et notre équipe s'en occupe.
return_already_made: Un retour a déjà été approuvé ({item}, commande {order}). Demandez un conseiller si vous devez le modifier.
return_withdrawn: Votre demande de retour a été retirée ({item}, commande {order}).
return_created: Votre retour a été approuvé ({item}, commande {order}). Sa référence est {reference}.
return_approved: Votre retour a été approuvé ({item}, commande {order}). Notre équipe l'organisera avec vous.
return_rejected: Je suis désolé, notre équipe n'a pas approuvé votre retour ({item}, commande {order}). Demandez un conseiller si vous souhaitez en discuter.
return_failed: Notre équipe a approuvé votre retour ({item}, commande {order}), mais notre système de commandes ne l'a pas confirmé. Un conseiller en assurera le suivi.
ask_quantity_left: Vous pouvez encore en retourner {count} ({item}). Combien souhaitez-vous en retourner ?
ask_confirm_several: "Commande {order} :\n{items}\n\nDois-je envoyer cette demande de retour à notre équipe ? Merci de répondre par oui ou par non."
choice_yes: Oui
choice_no: Non
status_partly_dispatched: "{subject} a été expédiée en partie."
status_completed: "{subject} est terminée."
status_refunded: "{subject} a été remboursée."
label_received: Reçue
label_preparing: En préparation
label_partly_dispatched: Expédiée en partie
label_dispatched: Expédiée
label_delivered: Livrée
label_completed: Terminée
label_refunded: Remboursée
label_cancelled: Annulée
track_parcel: Suivre le colis
offer_to_act: Envoyez votre numéro de commande, et je vérifie.
a_return: retour de {item}, commande {order}
a_cancellation: annulation de la commande {order}
a_address_change: nouvelle adresse pour la commande {order}
request_allow: "C'est possible ({request}). Voici ce que prévoient nos conditions :"
request_review: Notre équipe devra examiner cette demande ({request}).
request_refuse: "Désolé, nos conditions ne le permettent pas ({request}). Elles prévoient :"
cancellation_refuse: "Désolé, je ne peux pas l'annuler. Nos conditions prévoient :"
address_change_refuse: "Désolé, je ne peux pas en modifier l'adresse. Nos conditions prévoient :"
too_late_to_change: Désolé, elle ne peut plus être annulée ni modifiée ici. Demandez un conseiller si vous avez besoin d'aide.
part_needs_a_person: "Je ne peux annuler que la totalité de la commande {order} ({items}), rien n'a donc été demandé. Souhaitez-vous qu'un conseiller vous aide pour une partie ?"
ask_cancel: Dois-je demander l'annulation de toute la commande {order} ({items}) ? Elle sera définitive. Merci de répondre par oui ou par non.
address_needs_sign_in: Pour protéger votre commande, je ne peux en modifier l'adresse qu'après connexion à votre compte. Souhaitez-vous l'aide d'un conseiller ?
ask_code: Pour protéger votre commande, j'ai envoyé un code à six chiffres à son adresse e-mail. Quel est ce code ?
ask_code_again: J'ai envoyé un nouveau code, et le précédent n'est plus valable. Pensez à vos courriers indésirables. Quel est le nouveau code ?
wrong_code: Ce code n'est pas le bon. Saisissez à nouveau ses six chiffres, ou dites-moi que vous ne l'avez pas reçu.
code_subject: Votre code pour modifier une adresse de livraison
code_email: "Votre code est {code}. Saisissez-le dans notre chat sous 15 minutes.\n\nSi vous n'avez pas demandé à modifier l'adresse d'une commande, ne le donnez à personne."
ask_address: Quelle est la nouvelle adresse ? Indiquez le numéro et la rue, le code postal et la ville.
ask_address_again: "Il me faut l'adresse complète : numéro et rue, code postal et ville, séparés par des virgules. Vous pouvez aussi demander un conseiller."
ask_new_address: "Dois-je demander que la commande {order} soit livrée à cette adresse : {address} ? Répondez par oui ou par non, ou corrigez-la."
request_sent: J'ai envoyé votre demande à notre équipe ({request}). Rien ne change avant son accord, et vous recevrez la réponse ici.
request_under_way: Je transmets cela à notre système de commandes, et vous le confirme ici dans un instant.
request_waiting: Votre demande est entre les mains de notre équipe ({request}).
request_approved: Votre demande a été approuvée ({request}). Notre équipe s'en occupe.
cancellation_created: La commande {order} a été annulée.
address_change_created: L'adresse de la commande {order} a été modifiée, comme demandé.
request_rejected: Désolé, notre équipe n'a pas approuvé votre demande ({request}). Demandez un conseiller pour en discuter.
request_failed: Notre système de commandes n'a pas confirmé votre demande ({request}). Un conseiller va s'en occuper.
request_too_late: Désolé, la commande a avancé avant que nous puissions traiter votre demande ({request}), et rien n'a été modifié. Un conseiller va s'en occuper.
request_withdrawn: Votre demande a été retirée ({request}).
request_stands: Très bien, rien n'a été retiré.
no_request: Je n'ai aucune demande à son sujet faite dans ce chat. Souhaitez-vous qu'un conseiller vérifie ?
next_while_waiting: Vous n'avez rien à faire d'ici sa décision. La réponse arrivera dans le chat de votre demande, et vous pouvez me redemander à tout moment.
how_to_return_question: Comment renvoyer un article ?
next_once_approved: Il reste à nous le renvoyer. Demandez un conseiller si on ne vous a pas dit comment.
ask_which_request: "Quelle demande souhaitez-vous retirer ?\n{choices}"
ask_withdraw: "Dois-je retirer cette demande : {request} ? Merci de répondre par oui ou par non."
too_late_to_withdraw: Seul un conseiller peut maintenant revenir dessus. Souhaitez-vous que je le lui demande ?
item_missing: Désolé qu'il manque quelque chose. J'ai transmis le cas à notre équipe, avec le détail de la commande {order}.
missing_item_question: Que faire s'il manque un article dans mon colis ?
in_stock: en stock
out_of_stock: en rupture de stock
on_backorder: pas en stock, mais disponible sur commande
product_page: À voir sur {url}
more_variants: D'autres choix sont proposés sur {url}
why_asked: Il me faut les deux pour vérifier que la commande est la vôtre. Son numéro figure dans l'e-mail de confirmation.
