greeting: ¡Hola! Soy el asistente automático de la tienda. ¿En qué puedo ayudarte?
thanks: Si necesitas algo más, solo tienes que preguntar.
goodbye: Hasta pronto, y gracias por escribirnos.
identity: >-
  Soy un asistente automático, no una persona. Respondo con las páginas de ayuda de la tienda y te indico la fuente.
  Puedes pedir hablar con una persona cuando quieras.
small_talk: Solo soy un asistente automático, pero te ayudo con gusto con cualquier duda sobre la tienda.
off_topic: Lo siento, solo puedo ayudarte con preguntas sobre esta tienda, sus productos y sus condiciones.
override: >-
  Lo siento, no puedo hacer eso. Puedo decirte qué indican las condiciones publicadas de la tienda,
  o puedes pedir hablar con una persona.
not_covered: >-
  No he encontrado una respuesta clara en nuestras páginas de ayuda y prefiero no adivinar.
  ¿Quieres que te ayude una persona de nuestro equipo?
nearest_page: "La página más relacionada es «{title}»: {url}"
partly_covered: No he encontrado respuesta al resto de tu mensaje. Si quieres, pide hablar con una persona.
other_language: Lo siento, solo puedo responder en español o en inglés. ¿Quieres que te ayude una persona de nuestro equipo?
quote_in_other_language: "Esto dicen nuestras páginas de ayuda, en inglés:"
customer_request: Por supuesto. He marcado esta conversación para que la atienda una persona de nuestro equipo.
safety: >-
  Lo siento, parece grave. Deja de usar el producto y, si tiene enchufe y puedes hacerlo sin riesgo, desenchúfalo.
  Si alguien está herido o en peligro, llama ahora al {emergency_number} o a tu número local de emergencias.
  He marcado esta conversación como urgente para una persona de nuestro equipo.
legal: Lo entiendo. Esto debe atenderlo una persona y no un asistente automático, así que lo he marcado para nuestro equipo.
fraud: >-
  Lo siento, esto debe verlo una persona cuanto antes, así que lo he marcado para nuestro equipo. Mientras tanto,
  cambia tu contraseña y avisa a tu banco si puede afectar a una tarjeta. No envíes aquí contraseñas ni números de tarjeta.
frustration: Siento no haber podido ayudarte. Una persona de nuestro equipo puede encargarse. ¿Te parece bien?
sorry_for_the_trouble: Siento las molestias. ¿Quieres que te ayude una persona?
added_to_ticket: No he encontrado respuesta a eso, así que nuestro equipo lo verá junto con tu solicitud.
still_with_team: Lo siento mucho. Tu solicitud está con nuestro equipo y le he dado más prioridad.
offer_email: Recibirás la respuesta aquí. Si prefieres no esperar, envía tu correo electrónico y te escribiremos.
email_taken: Si para entonces has salido del chat, te escribiremos a {email}.
closed_until: Nuestro equipo vuelve el {when}, así que te responderá a partir de entonces.
passed_on: Tu mensaje se ha enviado a nuestro equipo.
awaiting_approval: Gracias. Alguien de nuestro equipo revisará la respuesta, que aparecerá aquí.
discarded: A esto te responderá una persona de nuestro equipo.
resolved: Nuestro equipo ha cerrado esta solicitud. Soy el asistente automático y sigo aquí si necesitas algo más.
handed_back: >-
  Nuestro equipo ha tenido que ausentarse. Tu solicitud sigue abierta y te responderán aquí.
  Mientras tanto puedo intentar ayudarte yo, el asistente automático.
email_subject: Respuesta de nuestro equipo de atención al cliente
email_body: "{reply}\n\nDejaste esta dirección en nuestro chat. Para contestar, vuelve a abrir el chat en nuestra web."
