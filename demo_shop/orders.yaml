# Invented orders for NOVA_ORDERS=demo. Dates are days before today; a negative one is still to come.
currency: EUR
carrier: Rapido Parcel
tracking_url: https://track.rapido.example/
products:
  NC-300: {name: NovaClean NC-300 robot vacuum, category: appliances, unit_price: 349.00}
  NB-10: {name: NovaBrew NB-10 coffee machine, category: appliances, unit_price: 89.00}
  LAMP-2: {name: Desk lamp, category: home, unit_price: 34.90}
  SPK-5: {name: Bluetooth speaker, category: electronics, unit_price: 59.00}
  TST-1: {name: Toaster, category: appliances, unit_price: 29.90}
  BLD-7: {name: Blender, category: appliances, unit_price: 64.50}
  MON-27: {name: Monitor, category: electronics, unit_price: 219.00}
  AIR-4: {name: Air fryer, category: appliances, unit_price: 99.00}
  WCH-E: {name: Engraved watch, category: personalised, unit_price: 149.00}
  TBR-3: {name: Electric toothbrush, category: hygiene, unit_price: 44.90}
  CHR-1: {name: Office chair, category: home, unit_price: 179.00}
  KTL-2: {name: Kettle, category: appliances, unit_price: 27.50}
  FAN-9: {name: Tower fan, category: home, unit_price: 54.00}
  BAG-6: {name: Backpack, category: home, unit_price: 39.00}
  IRN-1: {name: Steam iron, category: appliances, unit_price: 42.00}
orders:
  - {number: NM-10234, email: ana.garcia@example.com, status: dispatched, placed: 2, dispatched: 1, expected: -2, tracking_number: RP48213377ES, items: [NC-300]}
  - {number: NM-10235, email: ana.garcia@example.com, delivered: 10, items: [NB-10]}
  - {number: NM-10236, email: ana.garcia@example.com, delivered: 20, items: [LAMP-2, SPK-5]}
  - {number: NM-10237, email: ana.garcia@example.com, delivered: 45, items: [TST-1]}
  - {number: NM-20410, email: ben.okafor@example.com, is_member: true, delivered: 45, items: [BLD-7]}
  - {number: NM-20411, email: ben.okafor@example.com, is_member: true, status: preparing, placed: 0, expected: -3, items: [MON-27]}
  - {number: NM-20412, email: ben.okafor@example.com, is_member: true, delivered: 80, items: [AIR-4]}
  - {number: NM-30555, email: carla.ruiz@example.com, delivered: 5, items: [WCH-E]}
  - {number: NM-30556, email: carla.ruiz@example.com, delivered: 3, items: [TBR-3]}
  - {number: NM-30557, email: carla.ruiz@example.com, status: cancelled, placed: 12, items: [CHR-1]}
  - {number: NM-40777, email: dev.patel@example.com, delivered: 30, items: [KTL-2]}
  - {number: NM-40778, email: dev.patel@example.com, delivered: 31, items: [FAN-9]}
  - {number: NM-40779, email: dev.patel@example.com, delivered: 14, items: [BAG-6]}
  - {number: NM-40780, email: dev.patel@example.com, delivered: 15, items: [IRN-1]}
  - {number: NM-50120, email: eva.lind@example.com, delivered: 4, items: [LAMP-2, LAMP-2, LAMP-2]}
  - {number: NM-60301, email: hugo.marin@example.com, status: received, placed: 0, expected: -4, items: [KTL-2, BAG-6]}
  - {number: NM-60302, email: hugo.marin@example.com, status: preparing, placed: 2, expected: -5, items: [WCH-E]}
  - {number: NM-60303, email: hugo.marin@example.com, delivered: 6, items: [BLD-7, FAN-9, FAN-9, IRN-1]}
  - {number: NM-60304, email: hugo.marin@example.com, status: dispatched, placed: 3, dispatched: 1, expected: -1, tracking_number: RP50917264ES, items: [AIR-4]}
# Drawn at random, so that staff's questions about sales have something to count.
other_sales:
  count: 400
  days: 90
  regions: [Madrid, Catalonia, Andalusia, Valencia, Galicia, Portugal]
