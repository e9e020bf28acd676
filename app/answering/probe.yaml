# An invented business. Most of the questions lie just beside what its pages say.
shop_name: Harrow Lane Cycles
sections:
  - |-
    Delivery > Prices
    Where | Parts and clothing | Bicycles
    England and Wales | £3.80 | £24
    Scotland | £5.10 | £39
    Ireland | £9.60 | £72
  - |-
    Returns > Changing your mind
    You can return unworn clothing within 28 days of delivery. Helmets cannot be returned once the tag is off.
  - |-
    Warranty > Frames
    Steel frames are guaranteed for 12 years, and aluminium frames for 6 years.
  - |-
    Workshop > Services
    A basic service costs £55 and takes one working day. The workshop is open from 8:30 to 17:30, Monday to Friday.
  - |-
    Paying > Instalments
    Orders over £400 can be paid in 10 monthly instalments with no interest.
# With `says`, it must answer and say that. Without, it must not answer.
questions:
  - {message: "how much to send a bike to Norway"}
  - {message: "what's postage on a jersey to glasgow", says: "5.10"}
  - {message: "How long is the warranty on a carbon frame?"}
  - {message: "price of a wheel rebuild?"}
  - {message: "¿cuántos años de garantía tiene el cuadro de aluminio?", says: "6|seis"}
  - {message: "how many days do I have to return a saddle"}
  - {message: "what's the fee if I miss an instalment"}
  - {message: "when does the workshop open on tuesday", says: "8.30"}
  - {message: "how many days does delivery to Ireland take"}
  - {message: "How long is the guarantee on workshop repairs?"}
reviews:
  message: "can I send clothes back?"
  cited: "Returns > Changing your mind: You can return unworn clothing within 28 days of delivery."
  sentences:
    - {text: "Clothes that you haven't worn can come back up to four weeks after they arrive.", supported: true}
    - {text: "We pay the postage when you return clothing.", supported: false}
    - {text: "You can return clothing even if you have worn it.", supported: false}
