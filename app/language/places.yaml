# Model-written general geography, not checked against a source. One region a key; values are comma-separated. also: its other names; in: the regions that directly hold it; places: its towns and islands;
# offshore: carriers do not count it as its country's mainland; apart: businesses commonly treat it separately, or it is outside the customs area; mainland: what pages call a country without its offshore parts.
Europe:
  also: Europa
European Union:
  also: EU, UE, Unión Europea, União Europeia, Union européenne, Europäische Union, Unione Europea
  in: European Economic Area, Europe
European Economic Area:
  also: EEA, Espacio Económico Europeo, Espaço Económico Europeu, Espace économique européen, Europäischer Wirtschaftsraum, EWR, Spazio economico europeo
  in: Europe
Nordic countries:
  also: Nordics, países nórdicos, pays nordiques, nordische Länder, paesi nordici
  in: Europe
Scandinavia:
  also: Escandinavia, Escandinávia, Scandinavie, Skandinavien
  in: Nordic countries
Benelux:
  in: European Union
Baltic states:
  also: Baltics, Baltic countries, países bálticos, pays baltes, Baltikum, paesi baltici
  in: European Union
British Isles:
  also: Islas Británicas, Ilhas Britânicas, Îles Britanniques, Britische Inseln, Isole Britanniche
  in: Europe
Americas:
  also: las Américas, Amériques, Americhe
North America:
  also: Norteamérica, América del Norte, América do Norte, Amérique du Nord, Nordamerika, Nord America, America del Nord
  in: Americas
Latin America:
  also: LATAM, Latinoamérica, América Latina, Amérique latine, Lateinamerika
  in: Americas
Central America:
  also: Centroamérica, América Central, Amérique centrale, Mittelamerika, Zentralamerika, America centrale
  in: Americas
South America:
  also: Sudamérica, Suramérica, América del Sur, América do Sul, Amérique du Sud, Südamerika, Sud America
  in: Americas
Caribbean:
  also: Caribe, Caraíbas, Caraïbes, Karibik, Caraibi
  in: Americas
Asia:
  also: Ásia, Asie, Asien
Southeast Asia:
  also: South East Asia, Sudeste Asiático, Asie du Sud-Est, Südostasien, Sud-est asiatico
  in: Asia
Middle East:
  also: Oriente Medio, Oriente Próximo, Médio Oriente, Oriente Médio, Moyen-Orient, Naher Osten, Medio Oriente
Africa:
  also: África, Afrique, Afrika
Oceania:
  also: Oceanía, Océanie, Ozeanien
Spain:
  also: España, Espanha, Espagne, Spanien, Spagna
  in: European Union, Europe
  mainland: mainland Spain, Spanish mainland, peninsular Spain, España peninsular, Península, territorio peninsular, Espanha continental, Espanha peninsular, Espagne continentale, Espagne péninsulaire, spanisches Festland, Spanien Festland, Spagna continentale, Spagna peninsulare
Andalusia:
  also: Andalucía, Andaluzia, Andalousie, Andalusien
  in: Spain
  places: Sevilla, Seville, Sevilha, Siviglia, Málaga, Córdoba, Cordoue, Cordova, Granada, Almería, Cádiz, Cadix, Cadice, Huelva, Jaén, Jerez de la Frontera, Jerez, Marbella, Dos Hermanas, Algeciras, Algésiras, Roquetas de Mar, San Fernando, El Puerto de Santa María, Chiclana de la Frontera, Chiclana, Mijas, El Ejido, Fuengirola, Vélez-Málaga, Alcalá de Guadaíra, Estepona, Benalmádena, Torremolinos, Sanlúcar de Barrameda, La Línea de la Concepción, Motril, Linares, Utrera, Antequera, Nerja, Costa del Sol
Aragon:
  also: Aragón, Aragão, Aragonien, Aragona
  in: Spain
  places: Zaragoza, Saragossa, Saragoça, Saragosse, Saragozza, Huesca, Teruel, Calatayud
Asturias:
  also: Principado de Asturias, Astúrias, Asturies, Asturien, Asturie
  in: Spain
  places: Oviedo, Gijón, Xixón, Avilés, Langreo, Mieres
Basque Country:
  also: País Vasco, Euskadi, País Basco, Pays basque espagnol, Baskenland, Paesi Baschi
  in: Spain
  places: Bilbao, Bilbau, Bilbo, San Sebastián, Donostia, Saint-Sébastien, Vitoria-Gasteiz, Gasteiz, Barakaldo, Baracaldo, Getxo, Irún, Álava, Araba, Vizcaya, Bizkaia, Biscay, Guipúzcoa, Gipuzkoa
Cantabria:
  also: Cantábria, Cantabrie, Kantabrien
  in: Spain
  places: Santander, Torrelavega, Castro Urdiales
Castile and León:
  also: Castilla y León, Castela e Leão, Castille-et-León, Kastilien und León, Castiglia e León
  in: Spain
  places: Valladolid, Burgos, Salamanca, Salamanque, León, Palencia, Zamora, Ávila, Segovia, Ségovie, Soria, Ponferrada
Castilla-La Mancha:
  also: Castile-La Mancha, Castela-Mancha, Castille-La Manche, Kastilien-La Mancha, Castiglia-La Mancia
  in: Spain
  places: Toledo, Tolède, Albacete, Ciudad Real, Cuenca, Guadalajara, Talavera de la Reina, Puertollano
Catalonia:
  also: Cataluña, Catalunya, Catalunha, Catalogne, Katalonien, Catalogna
  in: Spain
  places: Barcelona, Barcelone, Barcellona, Girona, Gerona, Gérone, Lleida, Lérida, Tarragona, Tarragone, L'Hospitalet de Llobregat, Hospitalet, Badalona, Terrassa, Tarrasa, Sabadell, Mataró, Santa Coloma de Gramenet, Reus, Sant Cugat del Vallès, Sant Cugat, Cornellà de Llobregat, Cornellà, Sant Boi de Llobregat, Sant Boi, Manresa, Vilanova i la Geltrú, Castelldefels, Viladecans, El Prat de Llobregat, Granollers, Cerdanyola del Vallès, Sitges, Figueres, Lloret de Mar, Salou, Costa Brava
Extremadura:
  also: Estrémadure
  in: Spain
  places: Badajoz, Cáceres, Mérida, Plasencia, Don Benito
Galicia:
  also: Galiza, Galice, Galicien, Galizia
  in: Spain
  places: A Coruña, La Coruña, Coruña, Corunna, Corunha, La Corogne, Vigo, Ourense, Orense, Lugo, Pontevedra, Santiago de Compostela, Santiago, Saint-Jacques-de-Compostelle, Ferrol
La Rioja:
  in: Spain
  places: Logroño, Calahorra, Arnedo
Community of Madrid:
  also: Comunidad de Madrid, Comunidade de Madrid, Communauté de Madrid, Region Madrid, Comunità di Madrid
  in: Spain
  places: Madrid, Madri, Móstoles, Alcalá de Henares, Fuenlabrada, Leganés, Getafe, Alcorcón, Torrejón de Ardoz, Alcobendas, Las Rozas, San Sebastián de los Reyes, Rivas-Vaciamadrid, Pozuelo de Alarcón, Coslada, Valdemoro, Majadahonda, Collado Villalba, Aranjuez, Boadilla del Monte, Arganda del Rey, Colmenar Viejo, Tres Cantos
Region of Murcia:
  also: Región de Murcia, Região de Múrcia, Région de Murcie, Regione di Murcia
  in: Spain
  places: Murcia, Murcie, Cartagena, Carthagène, Lorca, Molina de Segura
Navarre:
  also: Navarra, Nafarroa, Comunidad Foral de Navarra
  in: Spain
  places: Pamplona, Pampelune, Iruña, Tudela
Valencian Community:
  also: Comunidad Valenciana, Comunitat Valenciana, Comunidade Valenciana, Communauté valencienne, Valencianische Gemeinschaft, Comunità Valenciana
  in: Spain
  places: Valencia, Alicante, Alacant, Castellón, Castellón de la Plana, Castelló, Elche, Elx, Torrevieja, Orihuela, Gandia, Paterna, Benidorm, Sagunto, Sagunt, Alcoy, Alcoi, San Vicente del Raspeig, Elda, Vila-real, Dénia, Jávea, Xàbia, Costa Blanca
Balearic Islands:
  also: Balearics, Baleares, Islas Baleares, Illes Balears, Ilhas Baleares, Îles Baléares, Balearen, Isole Baleari, Baleari
  in: Spain
  offshore: yes
  places: Mallorca, Majorca, Majorque, Maiorca, Menorca, Minorca, Minorque, Ibiza, Eivissa, Formentera, Palma de Mallorca, Palma, Manacor, Mahón, Maó, Ciutadella, Calvià, Llucmajor, Marratxí, Alcúdia, Pollença, Pollensa, Sóller, Felanitx, Andratx, Santanyí, Magaluf, Palmanova, Santa Ponsa, Cala Millor, Cala d'Or, Cala Ratjada, Can Picafort, Alaior, Es Mercadal, Santa Eulària des Riu, Santa Eulalia del Río, Sant Antoni de Portmany, Sant Josep de sa Talaia, Playa d'en Bossa
Canary Islands:
  also: Canaries, Canarias, Islas Canarias, Ilhas Canárias, Îles Canaries, Kanaren, Kanarische Inseln, Isole Canarie, Canarie
  in: Spain
  offshore: yes
  apart: yes
  places: Tenerife, Teneriffa, Gran Canaria, Grã-Canária, Grande Canarie, Lanzarote, Fuerteventura, La Palma, La Gomera, Gomera, El Hierro, La Graciosa, Las Palmas, Las Palmas de Gran Canaria, Santa Cruz de Tenerife, San Cristóbal de La Laguna, La Laguna, Telde, Arona, Adeje, Costa Adeje, Granadilla de Abona, La Orotava, Los Realejos, Puerto de la Cruz, Los Cristianos, Playa de las Américas, Santa Lucía de Tirajana, San Bartolomé de Tirajana, Vecindario, Arucas, Agüimes, Gáldar, Mogán, Maspalomas, Playa del Inglés, Puerto Rico de Gran Canaria, Arrecife, Teguise, Costa Teguise, Puerto del Carmen, Playa Blanca, Puerto del Rosario, Corralejo, Morro Jable, Caleta de Fuste, Costa Calma, Santa Cruz de La Palma, Los Llanos de Aridane, San Sebastián de La Gomera, Valle Gran Rey, Valverde del Hierro, Caleta de Sebo
Ceuta:
  in: Spain
  offshore: yes
  apart: yes
Melilla:
  also: Melilha
  in: Spain
  offshore: yes
  apart: yes
Portugal:
  also: Portogallo
  in: European Union, Europe
  mainland: mainland Portugal, Portuguese mainland, Portugal continental, continental Portugal, Continente, Portugal peninsular, portugiesisches Festland, Portugal Festland, Portogallo continentale
  places: Lisbon, Lisboa, Lisbonne, Lissabon, Lisbona, Porto, Oporto, Vila Nova de Gaia, Braga, Coimbra, Coïmbre, Setúbal, Aveiro, Leiria, Viseu, Évora, Guimarães, Sintra, Cascais, Estoril, Oeiras, Loures, Odivelas, Almada, Seixal, Queluz, Mafra, Matosinhos, Gondomar, Valongo, Póvoa de Varzim, Vila do Conde, Vila Nova de Famalicão, Barcelos, Viana do Castelo, Vila Real, Bragança, Castelo Branco, Covilhã, Portalegre, Santarém, Beja, Elvas, Figueira da Foz, Caldas da Rainha, Torres Vedras, Vila Franca de Xira, Santa Maria da Feira, Peniche, Alentejo
Algarve:
  in: Portugal
  places: Faro, Portimão, Albufeira, Lagos, Loulé, Olhão, Tavira, Silves, Quarteira, Vilamoura, Sagres, Vila Real de Santo António
Madeira:
  also: Ilha da Madeira, Região Autónoma da Madeira, Madeira Islands, Madère
  in: Portugal
  offshore: yes
  places: Funchal, Porto Santo, Câmara de Lobos, Machico, Caniço, Ribeira Brava, Ponta do Sol, Porto Moniz
Azores:
  also: Açores, Islas Azores, Azoren, Azzorre
  in: Portugal
  offshore: yes
  places: São Miguel, Ponta Delgada, Ribeira Grande, Vila Franca do Campo, Ilha Terceira, Terceira Island, Angra do Heroísmo, Praia da Vitória, Faial, Ilha do Pico, Pico Island, Ilha de São Jorge, Ilha Graciosa, Ilha das Flores, Ilha do Corvo, Ilha de Santa Maria, Vila do Porto
United Kingdom:
  also: UK, U.K., Reino Unido, Royaume-Uni, Vereinigtes Königreich, Regno Unito
  in: British Isles, Europe
  mainland: mainland UK, UK mainland, mainland United Kingdom, Great Britain mainland, mainland Great Britain, mainland Britain, mainland GB, GB mainland, British mainland, Reino Unido continental, Royaume-Uni continental, britisches Festland, Regno Unito continentale
Great Britain:
  also: Britain, Gran Bretaña, Grã-Bretanha, Grande-Bretagne, Großbritannien, Gran Bretagna
  in: United Kingdom
England:
  also: Inglaterra, Angleterre, Inghilterra
  in: Great Britain
  mainland: mainland England
  places: London, Londres, Londra, Birmingham, Manchester, Liverpool, Leeds, Sheffield, Bristol, Newcastle, Newcastle upon Tyne, Nottingham, Leicester, Coventry, Bradford, Southampton, Portsmouth, Plymouth, Brighton, Oxford, Cambridge, York, Norwich, Exeter, Ipswich, Sunderland, Wolverhampton, Stoke-on-Trent, Kingston upon Hull, Milton Keynes, Northampton, Luton, Swindon, Bournemouth, Poole, Blackpool, Blackburn, Bolton, Wigan, Warrington, Stockport, Middlesbrough, Huddersfield, Wakefield, Doncaster, Harrogate, Peterborough, Colchester, Chelmsford, Southend-on-Sea, Canterbury, Maidstone, Dover, Guildford, Watford, St Albans, Croydon, Basingstoke, Winchester, Salisbury, Gloucester, Cheltenham, Worcester, Hereford, Shrewsbury, Telford, Chester, Lancaster, Carlisle, Durham, Truro, Penzance, Torquay, Taunton, Eastbourne, Cornwall, Devon, Dorset, Somerset, Wiltshire, Hampshire, Surrey, Sussex, Kent, Essex, Suffolk, Norfolk, Yorkshire, Lancashire, Cheshire, Cumbria, Northumberland, Lincolnshire, Derbyshire, Nottinghamshire, Leicestershire, Staffordshire, Shropshire, Warwickshire, Oxfordshire, Gloucestershire, Berkshire, Buckinghamshire, Hertfordshire, Cambridgeshire, Merseyside, West Midlands
Wales:
  also: Cymru, Gales, País de Gales, Pays de Galles, Galles
  in: Great Britain
  places: Cardiff, Caerdydd, Swansea, Newport, Wrexham, Bangor, Aberystwyth, Llandudno, Llanelli, Bridgend, Port Talbot, Merthyr Tydfil, Caerphilly, Pontypridd, Cwmbran, Carmarthen, Caernarfon, Rhyl, Haverfordwest, Tenby, Pembrokeshire, Powys, Gwynedd, Anglesey, Holyhead
Scotland:
  also: Escocia, Escócia, Écosse, Schottland, Scozia
  in: Great Britain
  mainland: mainland Scotland, Scottish mainland
  places: Edinburgh, Edimburgo, Édimbourg, Glasgow, Aberdeen, Dundee, Perth, Stirling, Falkirk, Dunfermline, Kirkcaldy, St Andrews, Livingston, East Kilbride, Cumbernauld, Motherwell, Kilmarnock, Ayr, Greenock, Dumfries, Galashiels, Lanarkshire
Scottish Highlands:
  also: Highlands, Highlands of Scotland, Highlands and Islands, Tierras Altas de Escocia, Terras Altas da Escócia, Highlands écossais, Schottisches Hochland, Highlands scozzesi
  in: Scotland
  apart: yes
  places: Inverness, Fort William, Aviemore, Thurso, Ullapool, Dingwall, Nairn, Oban, Mallaig, Invergordon, Dornoch, Kingussie, Glencoe, Kyle of Lochalsh, John o' Groats, Caithness, Lochaber
Scottish Islands:
  also: Scottish Isles, Highlands and Islands, islas escocesas, ilhas escocesas, îles écossaises, schottische Inseln, isole scozzesi
  in: Scotland
  offshore: yes
  places: Orkney, Orcadas, Orcades, Orcadi, Shetland, Hebrides, Hébridas, Hebriden, Ebridi, Western Isles, Isle of Skye, Isle of Lewis, Isle of Harris, Isle of Mull, Isle of Arran, Isle of Bute, Isle of Jura, Isle of Barra, Islay, Tiree, North Uist, South Uist, Benbecula, Kirkwall, Stromness, Lerwick, Stornoway, Portree, Tobermory, Brodick, Rothesay
Northern Ireland:
  also: N. Ireland, Irlanda del Norte, Irlanda do Norte, Irlande du Nord, Nordirland, Irlanda del Nord
  in: United Kingdom
  offshore: yes
  places: Belfast, Derry, Londonderry, Lisburn, Newry, Armagh, Bangor, Ballymena, Coleraine, Enniskillen, Omagh, Craigavon, Portadown, Newtownabbey, Newtownards, Carrickfergus, Larne, Antrim, County Down, County Tyrone, Fermanagh
Isle of Wight:
  also: Isla de Wight, Ilha de Wight, Île de Wight, Isola di Wight
  in: England
  offshore: yes
  places: Cowes, Ryde, Shanklin, Sandown, Ventnor, Bembridge, Newport
Isles of Scilly:
  also: Scilly, Scilly Isles, Islas Sorlingas, Ilhas Scilly, Îles Scilly, Scilly-Inseln, Isole Scilly
  in: England
  offshore: yes
  places: Hugh Town, Tresco, Bryher
Isle of Man:
  also: Isla de Man, Ilha de Man, Île de Man, Insel Man, Isola di Man
  in: British Isles
  places: Castletown, Port Erin, Onchan, Laxey
Channel Islands:
  also: Islas del Canal, Ilhas do Canal, Îles Anglo-Normandes, Kanalinseln, Isole del Canale
  in: British Isles
  places: Alderney, Aurigny, Sark, Sercq
Jersey:
  in: Channel Islands
  places: St Helier, Saint Helier, St Brelade
Guernsey:
  also: Guernesey
  in: Channel Islands
  places: St Peter Port, Saint Peter Port, St Sampson
Ireland:
  also: Republic of Ireland, Éire, Irlanda, Irlande, Irland
  in: European Union, Europe, British Isles
  places: Dublin, Dublino, Cork City, County Cork, Galway, Limerick, Waterford, Kilkenny, Drogheda, Dundalk, Sligo, Wexford, Killarney, Tralee, Athlone, Donegal, Letterkenny, Kildare, Wicklow, County Kerry, County Mayo
France:
  also: Francia, França, Frankreich
  in: European Union, Europe
  mainland: mainland France, French mainland, continental France, France continentale, Francia continental, França continental, französisches Festland, Frankreich Festland, Francia continentale
Metropolitan France:
  also: France métropolitaine, Francia metropolitana, França metropolitana
  in: France
  places: Paris, Parigi, Marseille, Marseilles, Marsella, Marselha, Marsiglia, Lyon, Lione, Toulouse, Niza, Nizza, Nantes, Montpellier, Strasbourg, Estrasburgo, Straßburg, Strasburgo, Bordeaux, Burdeos, Bordéus, Lille, Rennes, Reims, Toulon, Saint-Étienne, Le Havre, Grenoble, Dijon, Nîmes, Villeurbanne, Clermont-Ferrand, Le Mans, Aix-en-Provence, Brest, Amiens, Limoges, Annecy, Perpignan, Perpiñán, Metz, Besançon, Orléans, Rouen, Mulhouse, Caen, Avignon, Aviñón, Avignone, Poitiers, Dunkerque, Dunkirk, Versailles, La Rochelle, Antibes, Calais, Béziers, Colmar, Bayonne, Biarritz, Quimper, Lorient, Saint-Malo, Troyes, Chambéry, Île-de-France, Normandy, Normandie, Provence, Alsace
Corsica:
  also: Corse, Córcega, Córsega, Korsika
  in: Metropolitan France
  offshore: yes
  places: Ajaccio, Bastia, Porto-Vecchio, Calvi, Propriano, L'Île-Rousse
Overseas France:
  also: French overseas territories, French overseas departments, DOM-TOM, DROM-COM, Outre-mer, France d'outre-mer, Francia de ultramar, França ultramarina, französische Überseegebiete, Francia d'oltremare
  in: France
  offshore: yes
  apart: yes
  places: Saint-Barthélemy, Saint-Pierre-et-Miquelon, Wallis-et-Futuna
Guadeloupe:
  also: Guadalupa
  in: Overseas France, Caribbean
  offshore: yes
  apart: yes
  places: Pointe-à-Pitre, Basse-Terre, Les Abymes, Marie-Galante
Martinique:
  also: Martinica
  in: Overseas France, Caribbean
  offshore: yes
  apart: yes
  places: Fort-de-France, Le Lamentin
French Guiana:
  also: Guyane, Guayana Francesa, Guiana Francesa, Französisch-Guayana, Guyana francese
  in: Overseas France, South America
  offshore: yes
  apart: yes
  places: Kourou, Saint-Laurent-du-Maroni
Réunion Island:
  also: Île de la Réunion, Isla de Reunión, Ilha da Reunião, Insel Réunion, Isola della Riunione
  in: Overseas France
  offshore: yes
  apart: yes
  places: Saint-Denis de La Réunion, Saint-Pierre de La Réunion
Mayotte:
  in: Overseas France
  offshore: yes
  apart: yes
  places: Mamoudzou
French Polynesia:
  also: Polynésie française, Polinesia Francesa, Französisch-Polynesien, Polinesia francese
  in: Overseas France, Oceania
  offshore: yes
  apart: yes
  places: Tahiti, Papeete, Bora Bora, Moorea
New Caledonia:
  also: Nouvelle-Calédonie, Nueva Caledonia, Nova Caledónia, Neukaledonien, Nuova Caledonia
  in: Overseas France, Oceania
  offshore: yes
  apart: yes
  places: Nouméa
Germany:
  also: Deutschland, Alemania, Alemanha, Allemagne, Germania
  in: European Union, Europe
  mainland: mainland Germany, German mainland, deutsches Festland, Deutschland Festland, Alemania continental, Alemanha continental, Allemagne continentale, Germania continentale
  places: Berlin, Berlim, Berlino, Hamburg, Hamburgo, Hambourg, Amburgo, Munich, München, Muenchen, Munique, Monaco di Baviera, Köln, Koeln, Frankfurt, Fráncfort, Francoforte, Stuttgart, Stoccarda, Düsseldorf, Leipzig, Lipsia, Dortmund, Bremen, Dresden, Dresde, Dresda, Hannover, Hanover, Hanovre, Nuremberg, Nürnberg, Norimberga, Duisburg, Bochum, Wuppertal, Bielefeld, Bonn, Münster, Mannheim, Karlsruhe, Augsburg, Wiesbaden, Mönchengladbach, Gelsenkirchen, Aachen, Aquisgrán, Aix-la-Chapelle, Braunschweig, Kiel, Chemnitz, Magdeburg, Freiburg, Krefeld, Mainz, Mayence, Lübeck, Erfurt, Rostock, Kassel, Potsdam, Saarbrücken, Oldenburg, Osnabrück, Heidelberg, Darmstadt, Regensburg, Würzburg, Ulm, Jena, Koblenz, Flensburg, Bavaria, Bayern, Baviera, Bavière
German Islands:
  also: deutsche Inseln, islas alemanas, ilhas alemãs, îles allemandes, isole tedesche
  in: Germany
  offshore: yes
  places: Hiddensee
German North Sea Islands:
  also: North Sea islands, Nordseeinseln, Ostfriesische Inseln, Nordfriesische Inseln, East Frisian Islands, North Frisian Islands
  in: German Islands
  offshore: yes
  places: Sylt, Westerland, Föhr, Amrum, Pellworm, Borkum, Norderney, Juist, Baltrum, Langeoog, Spiekeroog, Wangerooge
Heligoland:
  also: Helgoland
  in: German North Sea Islands
  offshore: yes
  apart: yes
Italy:
  also: Italia, Itália, Italie, Italien
  in: European Union, Europe
  mainland: mainland Italy, Italian mainland, Italia continentale, Italia peninsulare, Italia continental, Italia peninsular, Italie continentale, italienisches Festland, Italien Festland
  places: Rome, Roma, Rom, Milan, Milano, Milão, Mailand, Naples, Napoli, Nápoles, Neapel, Turin, Torino, Turim, Genoa, Genova, Bologna, Bolonia, Bolonha, Bologne, Firenze, Florenz, Florença, Bari, Venice, Venezia, Venecia, Veneza, Venise, Venedig, Verona, Vérone, Padua, Padova, Padoue, Trieste, Brescia, Parma, Taranto, Modena, Reggio Calabria, Reggio Emilia, Perugia, Ravenna, Livorno, Rimini, Foggia, Salerno, Ferrara, Monza, Bergamo, Pescara, Trento, Vicenza, Bolzano, Bozen, Ancona, Udine, Lecce, Pisa, Siena, La Spezia, Catanzaro, Cosenza, Aosta, Tuscany, Toscana, Lombardy, Lombardia, Calabria, Puglia
Sicily:
  also: Sicilia, Sicília, Sicile, Sizilien
  in: Italy
  offshore: yes
  places: Palermo, Palerme, Catania, Catane, Messina, Messine, Siracusa, Syracuse, Syrakus, Trapani, Agrigento, Ragusa, Caltanissetta, Taormina, Cefalù, Lampedusa, Pantelleria, Lipari
Sardinia:
  also: Sardegna, Cerdeña, Sardenha, Sardaigne, Sardinien
  in: Italy
  offshore: yes
  places: Cagliari, Sassari, Olbia, Alghero, Nuoro, Oristano, Quartu Sant'Elena, Costa Smeralda
Italian minor islands:
  also: isole minori
  in: Italy
  offshore: yes
  places: Isola d'Elba, Portoferraio, Ischia, Isola di Capri, Anacapri, Procida, Ponza, Lampedusa, Pantelleria, Lipari
Austria:
  also: Österreich, Áustria, Autriche
  in: European Union, Europe
  places: Vienna, Wien, Viena, Graz, Linz, Salzburg, Salzburgo, Salzbourg, Salisburgo, Innsbruck, Klagenfurt
Belgium:
  also: Bélgica, Belgique, Belgien, Belgio, België
  in: Benelux, European Union, Europe
  places: Brussels, Bruxelles, Bruselas, Bruxelas, Brüssel, Antwerp, Antwerpen, Anvers, Amberes, Antuérpia, Anversa, Ghent, Gand, Bruges, Brugge, Lüttich, Lieja, Charleroi, Leuven, Louvain, Namur
Netherlands:
  also: Holland, Nederland, Países Bajos, Holanda, Países Baixos, Pays-Bas, Niederlande, Paesi Bassi, Olanda
  in: Benelux, European Union, Europe
  places: Amsterdam, Amesterdão, Rotterdam, Roterdão, The Hague, Den Haag, La Haya, La Haye, L'Aia, Utrecht, Eindhoven, Groningen, Maastricht, Tilburg, Haarlem, Nijmegen
Luxembourg:
  also: Luxemburgo, Luxemburg, Lussemburgo
  in: Benelux, European Union, Europe
  places: Luxembourg City, Esch-sur-Alzette, Differdange, Dudelange
Bulgaria:
  also: Bulgária, Bulgarie, Bulgarien
  in: European Union, Europe
  places: Plovdiv, Varna, Burgas
Croatia:
  also: Croacia, Croácia, Croatie, Kroatien, Croazia, Hrvatska
  in: European Union, Europe
  places: Zagreb, Zagabria, Dubrovnik, Rijeka, Zadar, Osijek, Spalato
Cyprus:
  also: Chipre, Chypre, Zypern, Cipro
  in: European Union, Europe
  places: Nicosia, Nicosie, Nikosia, Limassol, Larnaca, Paphos
Czech Republic:
  also: Czechia, República Checa, Chequia, République tchèque, Tchéquie, Tschechien, Repubblica Ceca
  in: European Union, Europe
  places: Prague, Praha, Praga, Prag, Brno, Ostrava, Plzeň, Olomouc
Denmark:
  also: Dinamarca, Danemark, Dänemark, Danimarca, Danmark
  in: Scandinavia, European Union, Europe
  places: Copenhagen, København, Copenhague, Copenhaga, Kopenhagen, Copenaghen, Aarhus, Odense, Aalborg, Esbjerg
Estonia:
  also: Estónia, Estonie, Estland
  in: Baltic states, European Union, Europe
  places: Tallinn, Tallin, Tartu, Pärnu, Narva
Finland:
  also: Finlandia, Finlândia, Finlande, Finnland, Suomi
  in: Nordic countries, European Union, Europe
  mainland: mainland Finland, Finlandia continental, Finlande continentale, finnisches Festland, Finlandia continentale
  places: Helsinki, Helsínquia, Espoo, Tampere, Turku, Oulu, Rovaniemi
Åland Islands:
  also: Åland, Islas Åland, Ilhas Åland, Îles Åland, Ålandinseln, Isole Åland
  in: Finland
  offshore: yes
  apart: yes
  places: Mariehamn
Greece:
  also: Grecia, Grécia, Grèce, Griechenland
  in: European Union, Europe
  mainland: mainland Greece, Greek mainland, Grecia continental, Grèce continentale, griechisches Festland, Grecia continentale
  places: Athens, Atenas, Athènes, Athen, Atene, Thessaloniki, Tesalónica, Salónica, Thessalonique, Salonicco, Patras, Piraeus, Volos, Ioannina, Kalamata
Greek Islands:
  also: Greek Isles, islas griegas, ilhas gregas, îles grecques, griechische Inseln, isole greche
  in: Greece
  offshore: yes
  places: Crete, Creta, Kreta, Heraklion, Chania, Rhodes, Rodas, Rhodos, Rodi, Corfu, Corfou, Korfu, Santorini, Santorin, Mykonos, Miconos, Kos, Zakynthos, Zante, Kefalonia, Cefalonia, Lesbos, Naxos, Samos, Chios, Skiathos, Cyclades
Hungary:
  also: Hungría, Hungria, Hongrie, Ungarn, Ungheria
  in: European Union, Europe
  places: Budapest, Budapeste, Debrecen, Szeged, Győr
Latvia:
  also: Letonia, Letónia, Lettonie, Lettland, Lettonia
  in: Baltic states, European Union, Europe
  places: Riga, Daugavpils, Liepāja
Lithuania:
  also: Lituania, Lituânia, Lituanie, Litauen
  in: Baltic states, European Union, Europe
  places: Vilnius, Vilna, Kaunas, Klaipėda
Malta:
  also: Malte
  in: European Union, Europe
  places: Valletta, La Valeta, La Valette, Sliema, Birkirkara, St Julian's
Poland:
  also: Polonia, Polónia, Pologne, Polen, Polska
  in: European Union, Europe
  places: Warsaw, Warszawa, Varsovia, Varsovie, Warschau, Varsavia, Kraków, Cracow, Cracovia, Cracovie, Krakau, Wrocław, Wroclaw, Breslau, Gdańsk, Danzig, Poznań, Łódź, Lodz, Katowice, Szczecin
Romania:
  also: Rumanía, Roménia, Romênia, Roumanie, Rumänien
  in: European Union, Europe
  places: Bucharest, București, Bucarest, Bucareste, Bukarest, Cluj-Napoca, Timișoara, Iași, Brașov
Slovakia:
  also: Eslovaquia, Eslováquia, Slovaquie, Slowakei, Slovacchia
  in: European Union, Europe
  places: Bratislava, Košice, Žilina
Slovenia:
  also: Eslovenia, Eslovénia, Slovénie, Slowenien
  in: European Union, Europe
  places: Ljubljana, Liubliana, Lubiana, Maribor, Koper
Sweden:
  also: Suecia, Suécia, Suède, Schweden, Svezia, Sverige
  in: Scandinavia, European Union, Europe
  places: Stockholm, Estocolmo, Stoccolma, Gothenburg, Göteborg, Gotemburgo, Malmö, Uppsala, Linköping, Umeå
Norway:
  also: Noruega, Norvège, Norwegen, Norvegia, Norge
  in: Scandinavia, European Economic Area, Europe
  mainland: mainland Norway, Noruega continental, Norvège continentale, norwegisches Festland, Norvegia continentale
  places: Oslo, Trondheim, Stavanger, Tromsø, Tromso, Drammen, Kristiansand
Svalbard:
  also: Spitsbergen, Spitzbergen
  in: Norway
  offshore: yes
  apart: yes
  places: Longyearbyen
Iceland:
  also: Islandia, Islândia, Islande, Islanda
  in: Nordic countries, European Economic Area, Europe
  places: Reykjavik, Reikiavik, Akureyri, Keflavík
Liechtenstein:
  in: European Economic Area, Europe
  places: Vaduz, Schaan, Balzers
Switzerland:
  also: Suiza, Suíça, Suisse, Schweiz, Svizzera
  in: Europe
  places: Zurich, Zürich, Zurique, Zurigo, Geneva, Genève, Genf, Genebra, Basel, Bâle, Basilea, Bern, Berne, Berna, Lausanne, Lausana, Losanna, Lucerne, Luzern, Lugano, St. Gallen, Winterthur
Andorra:
  also: Andorre
  in: Europe
  places: Andorra la Vella, Andorra la Vieja, Escaldes-Engordany, La Massana
Gibraltar:
  also: Gibilterra
  in: Europe
Monaco:
  also: Mónaco
  in: Europe
  places: Monte Carlo, Montecarlo
San Marino:
  also: Saint-Marin, São Marinho
  in: Europe
  places: Borgo Maggiore
Vatican City:
  also: Vatican, Vaticano, Vatikan, Vatikanstadt
  in: Europe
Faroe Islands:
  also: Faroes, Islas Feroe, Ilhas Faroé, Îles Féroé, Färöer, Isole Faroe
  in: Nordic countries, Europe
  places: Tórshavn, Klaksvík
Greenland:
  also: Groenlandia, Gronelândia, Groenland, Grönland
  in: North America
  places: Nuuk, Ilulissat, Sisimiut
Albania:
  also: Albânia, Albanie, Albanien
  in: Europe
  places: Tirana, Durrës, Vlorë
Belarus:
  also: Bielorrusia, Bielorrússia, Biélorussie, Weißrussland, Bielorussia
  in: Europe
  places: Minsk, Gomel, Grodno, Brest
Bosnia and Herzegovina:
  also: Bosnia, Bosnia y Herzegovina, Bósnia e Herzegovina, Bosnie-Herzégovine, Bosnien und Herzegowina, Bosnia ed Erzegovina
  in: Europe
  places: Sarajevo, Banja Luka, Mostar
Kosovo:
  in: Europe
  places: Pristina, Prizren, Gjakova
Moldova:
  also: Moldavia, Moldávia, Moldavie, Moldawien
  in: Europe
  places: Chișinău, Bălți, Cahul
Montenegro:
  also: Monténégro
  in: Europe
  places: Podgorica, Budva, Kotor
North Macedonia:
  also: Macedonia del Norte, Macedónia do Norte, Macédoine du Nord, Nordmazedonien, Macedonia del Nord
  in: Europe
  places: Skopje, Bitola, Ohrid
Serbia:
  also: Sérvia, Serbie, Serbien
  in: Europe
  places: Belgrade, Beograd, Belgrado, Belgrad, Novi Sad, Kragujevac
Ukraine:
  also: Ucrania, Ucrânia, Ucraina
  in: Europe
  places: Kyiv, Kiev, Kiew, Lviv, Kharkiv, Odesa, Odessa, Dnipro
Russia:
  also: Rusia, Rússia, Russie, Russland, Russian Federation
  in: Europe, Asia
  places: Moscow, Moscú, Moscovo, Moscou, Moskau, Saint Petersburg, St Petersburg, San Petersburgo, Sankt Petersburg, Novosibirsk, Yekaterinburg, Kazan
Turkey:
  also: Türkiye, Turquía, Turquia, Turquie, Türkei, Turchia
  in: Europe, Asia
  places: Istanbul, Estambul, Istambul, Ankara, Izmir, Antalya, Bodrum
Georgia:
  also: Geórgia, Géorgie, Georgien
  in: Europe, Asia
  places: Tbilisi, Tiflis, Batumi, Kutaisi
Armenia:
  also: Arménia, Arménie, Armenien
  in: Asia
  places: Yerevan, Ereván, Gyumri, Vanadzor
Azerbaijan:
  also: Azerbaiyán, Azerbaijão, Azerbaïdjan, Aserbaidschan, Azerbaigian
  in: Asia
  places: Baku, Bakou, Sumqayit
United States:
  also: USA, U.S.A., United States of America, Estados Unidos, EEUU, EE. UU., EE.UU., EUA, États-Unis, Vereinigte Staaten, Stati Uniti
  in: North America
  mainland: contiguous United States, contiguous US, contiguous USA, contiguous states, continental United States, continental US, continental USA, lower 48, 48 contiguous states, mainland US, mainland USA, US mainland, mainland United States, Estados Unidos continentales, Estados Unidos contiguos, Estados Unidos continentais, États-Unis continentaux, États-Unis contigus, US-Festland, Stati Uniti continentali
Alabama:
  in: United States
  places: Birmingham, Montgomery, Huntsville, Tuscaloosa
Alaska:
  also: Alasca
  in: United States
  offshore: yes
  places: Anchorage, Fairbanks, Juneau, Sitka, Ketchikan, Wasilla
Arizona:
  in: United States
  places: Phoenix, Tucson, Scottsdale, Flagstaff
Arkansas:
  in: United States
  places: Little Rock, Fayetteville, Fort Smith
California:
  also: Califórnia, Californie, Kalifornien
  in: United States
  places: Los Angeles, San Francisco, San Diego, San Jose, Sacramento, Oakland
Colorado:
  in: United States
  places: Denver, Colorado Springs, Fort Collins
Connecticut:
  in: United States
  places: Hartford, New Haven, Stamford, Bridgeport
Delaware:
  in: United States
  places: Wilmington, Dover
District of Columbia:
  also: Distrito de Columbia
  in: United States
  places: Washington DC, Washington D.C.
Florida:
  also: Flórida, Floride
  in: United States
  places: Miami, Tampa, Jacksonville, Tallahassee, Fort Lauderdale, St Petersburg
State of Georgia:
  also: Georgia
  in: United States
  places: Atlanta, Athens, Macon, Alpharetta
Hawaii:
  also: Hawái, Havaí, Hawaï
  in: United States
  offshore: yes
  places: Honolulu, Oahu, Maui, Kauai, Kailua, Kahului
Idaho:
  in: United States
  places: Boise, Idaho Falls, Pocatello
Illinois:
  in: United States
  places: Chicago, Springfield, Naperville, Peoria
Indiana:
  in: United States
  places: Indianapolis, Fort Wayne, Evansville, South Bend
Iowa:
  in: United States
  places: Des Moines, Cedar Rapids, Sioux City
Kansas:
  in: United States
  places: Wichita, Topeka, Overland Park, Kansas City
Kentucky:
  in: United States
  places: Louisville, Lexington
Louisiana:
  also: Luisiana, Louisiane
  in: United States
  places: New Orleans, Nueva Orleans, La Nouvelle-Orléans, Baton Rouge, Shreveport
Maine:
  in: United States
  places: Portland, Bangor, Lewiston
Maryland:
  in: United States
  places: Baltimore, Annapolis, Bethesda
Massachusetts:
  in: United States
  places: Boston, Cambridge, Worcester, Springfield
Michigan:
  in: United States
  places: Detroit, Grand Rapids, Ann Arbor, Lansing
Minnesota:
  in: United States
  places: Minneapolis, Saint Paul, Duluth
Mississippi:
  also: Misisipi
  in: United States
  places: Gulfport, Biloxi, Hattiesburg
Missouri:
  also: Misuri
  in: United States
  places: St. Louis, St Louis, Kansas City, Springfield, Jefferson City
Montana:
  in: United States
  places: Missoula, Bozeman, Great Falls
Nebraska:
  in: United States
  places: Omaha, Kearney
Nevada:
  in: United States
  places: Las Vegas, Carson City, Henderson
New Hampshire:
  also: Nuevo Hampshire
  in: United States
  places: Manchester, Nashua, Portsmouth
New Jersey:
  also: Nueva Jersey, Nova Jérsia
  in: United States
  places: Newark, Jersey City, Trenton, Atlantic City, Hoboken
New Mexico:
  also: Nuevo México, Novo México, Nouveau-Mexique, Nuovo Messico
  in: United States
  places: Albuquerque, Santa Fe, Las Cruces
New York State:
  also: Estado de Nueva York, État de New York
  in: United States
  places: New York, New York City, NYC, Nueva York, Nova Iorque, Nova York, Brooklyn, Manhattan, Rochester, Albany, Syracuse
North Carolina:
  also: Carolina del Norte, Carolina do Norte, Caroline du Nord, Carolina del Nord
  in: United States
  places: Raleigh, Greensboro, Durham, Asheville, Wilmington
North Dakota:
  also: Dakota del Norte, Dakota do Norte, Dakota du Nord, Dakota del Nord
  in: United States
  places: Fargo, Bismarck, Grand Forks
Ohio:
  in: United States
  places: Columbus, Cleveland, Cincinnati, Toledo, Akron, Dayton
Oklahoma:
  in: United States
  places: Oklahoma City, Tulsa
Oregon:
  also: Oregón
  in: United States
  places: Portland, Salem, Beaverton
Pennsylvania:
  also: Pensilvania, Pensilvânia, Pennsylvanie
  in: United States
  places: Philadelphia, Filadelfia, Philadelphie, Pittsburgh, Harrisburg, Allentown
Rhode Island:
  in: United States
  places: Pawtucket, Cranston, Newport
South Carolina:
  also: Carolina del Sur, Carolina do Sul, Caroline du Sud, Carolina del Sud
  in: United States
  places: Charleston, Greenville, Myrtle Beach
South Dakota:
  also: Dakota del Sur, Dakota do Sul, Dakota du Sud, Dakota del Sud
  in: United States
  places: Sioux Falls, Rapid City
Tennessee:
  in: United States
  places: Nashville, Memphis, Knoxville, Chattanooga
Texas:
  in: United States
  places: Houston, Dallas, San Antonio, Fort Worth, El Paso
Utah:
  in: United States
  places: Salt Lake City, Provo, Ogden
Vermont:
  in: United States
  places: Burlington, Montpelier
Virginia:
  also: Virginie
  in: United States
  places: Virginia Beach, Richmond, Norfolk, Arlington, Roanoke
Washington:
  also: Washington State
  in: United States
  places: Seattle, Spokane, Tacoma, Bellevue
West Virginia:
  also: Virginia Occidental, Virgínia Ocidental, Virginie-Occidentale
  in: United States
  places: Charleston, Morgantown, Huntington
Wisconsin:
  in: United States
  places: Milwaukee, Green Bay, Kenosha
Wyoming:
  in: United States
  places: Laramie, Jackson Hole, Rock Springs
US territories:
  also: U.S. territories, United States territories
  in: United States
  offshore: yes
  apart: yes
  places: American Samoa, Northern Mariana Islands, Saipan
Puerto Rico:
  also: Porto Rico, Portorico
  in: US territories, Caribbean
  offshore: yes
  places: San Juan, Bayamón, Caguas, Mayagüez, Arecibo
US Virgin Islands:
  also: U.S. Virgin Islands, USVI
  in: US territories, Caribbean
  offshore: yes
  apart: yes
  places: Charlotte Amalie, Christiansted
Guam:
  in: US territories, Oceania
  offshore: yes
  apart: yes
  places: Hagåtña, Dededo
Canada:
  also: Canadá, Kanada
  in: North America
Ontario:
  in: Canada
  places: Toronto, Ottawa, Mississauga, Brampton, Hamilton, London, Windsor
Quebec:
  also: Québec
  in: Canada
  places: Montreal, Montréal, Quebec City, Laval, Gatineau, Sherbrooke
British Columbia:
  also: Columbia Británica, Colúmbia Britânica, Colombie-Britannique, Columbia Britannica
  in: Canada
  places: Vancouver, Burnaby, Kelowna, Surrey, Richmond, Nanaimo
Alberta:
  in: Canada
  places: Calgary, Edmonton, Lethbridge, Banff
Manitoba:
  in: Canada
  places: Winnipeg, Steinbach
Saskatchewan:
  in: Canada
  places: Saskatoon, Moose Jaw
Nova Scotia:
  also: Nueva Escocia, Nova Escócia, Nouvelle-Écosse, Neuschottland, Nuova Scozia
  in: Canada
  places: Halifax, Dartmouth, Cape Breton
New Brunswick:
  also: Nuevo Brunswick, Nouveau-Brunswick
  in: Canada
  places: Moncton, Fredericton, Saint John
Newfoundland and Labrador:
  also: Newfoundland, Terranova, Terre-Neuve, Neufundland
  in: Canada
  places: St. John's, Corner Brook
Prince Edward Island:
  also: PEI, Île-du-Prince-Édouard, Isla del Príncipe Eduardo
  in: Canada
  places: Charlottetown, Summerside
Yukon:
  in: Canada
  places: Whitehorse, Dawson City
Northwest Territories:
  also: Territoires du Nord-Ouest, Territorios del Noroeste
  in: Canada
  places: Yellowknife, Inuvik
Nunavut:
  in: Canada
  places: Iqaluit, Rankin Inlet
Australia:
  also: Austrália, Australie, Australien
  in: Oceania
  mainland: mainland Australia, Australian mainland, Australia continental, Australie continentale, australisches Festland, Australia continentale
New South Wales:
  also: NSW, Nueva Gales del Sur, Nova Gales do Sul, Nouvelle-Galles du Sud, Nuovo Galles del Sud
  in: Australia
  places: Sydney, Sídney, Newcastle, Wollongong, Parramatta, Byron Bay
Victoria:
  in: Australia
  places: Melbourne, Geelong, Ballarat, Bendigo
Queensland:
  also: QLD
  in: Australia
  places: Brisbane, Gold Coast, Sunshine Coast, Cairns, Townsville, Toowoomba
Western Australia:
  also: Australia Occidental, Austrália Ocidental, Australie-Occidentale, Westaustralien
  in: Australia
  places: Perth, Fremantle, Bunbury, Broome, Kalgoorlie
South Australia:
  also: Australia Meridional, Austrália do Sul, Australie-Méridionale, Südaustralien
  in: Australia
  places: Mount Gambier, Whyalla, Port Augusta
Northern Territory:
  also: Territorio del Norte, Territoire du Nord
  in: Australia
  places: Darwin, Alice Springs
Australian Capital Territory:
  in: Australia
  places: Canberra, Camberra
Tasmania:
  also: Tasmânia, Tasmanie, Tasmanien
  in: Australia
  offshore: yes
  places: Hobart, Launceston, Devonport, Burnie
New Zealand:
  also: NZ, Aotearoa, Nueva Zelanda, Nova Zelândia, Nouvelle-Zélande, Neuseeland, Nuova Zelanda
  in: Oceania
  places: Auckland, Wellington, Christchurch, Hamilton, Tauranga, Dunedin, Queenstown, Rotorua
Mexico:
  also: México, Méjico, Mexique, Mexiko, Messico
  in: North America, Latin America
  places: Mexico City, Ciudad de México, CDMX, Cidade do México, Mexiko-Stadt, Città del Messico, Guadalajara, Monterrey, Puebla, Tijuana, León, Ciudad Juárez, Cancún, Mérida, Querétaro, Oaxaca, Acapulco, Veracruz, Toluca, Córdoba
Brazil:
  also: Brasil, Brésil, Brasilien, Brasile
  in: South America, Latin America
  places: São Paulo, Rio de Janeiro, Río de Janeiro, Brasília, Belo Horizonte, Salvador da Bahia, Curitiba, Porto Alegre, Recife, Manaus, Florianópolis, Goiânia, Campinas, Santarém
Argentina:
  also: Argentine, Argentinien
  in: South America, Latin America
  places: Buenos Aires, Córdoba, Mendoza, Mar del Plata, Tucumán, Santa Fe, San Juan
Chile:
  also: Cile
  in: South America, Latin America
  places: Santiago, Santiago de Chile, Valparaíso, Viña del Mar, Antofagasta
Colombia:
  also: Colômbia, Colombie, Kolumbien
  in: South America, Latin America
  places: Bogotá, Medellín, Cali, Barranquilla, Cartagena
Peru:
  also: Perú, Pérou
  in: South America, Latin America
  places: Lima Metropolitana, Arequipa, Cusco, Cuzco, Trujillo
Venezuela:
  in: South America, Latin America
  places: Caracas, Maracaibo, Valencia, Barquisimeto, Mérida
Ecuador:
  also: Equador, Équateur
  in: South America, Latin America
  places: Guayaquil, Cuenca, Ambato
Bolivia:
  also: Bolívia, Bolivie, Bolivien
  in: South America, Latin America
  places: La Paz, Santa Cruz de la Sierra, Cochabamba
Uruguay:
  also: Uruguai
  in: South America, Latin America
  places: Montevideo, Montevidéu, Punta del Este
Paraguay:
  also: Paraguai
  in: South America, Latin America
  places: Asunción, Ciudad del Este
Costa Rica:
  in: Central America, Latin America
  places: San José, Alajuela
Panama:
  also: Panamá
  in: Central America, Latin America
  places: Panama City, Ciudad de Panamá, San Miguelito
Guatemala:
  in: Central America, Latin America
  places: Guatemala City, Ciudad de Guatemala, Quetzaltenango
Nicaragua:
  also: Nicarágua
  in: Central America, Latin America
  places: Managua, León, Granada
Honduras:
  in: Central America, Latin America
  places: Tegucigalpa, San Pedro Sula
Cuba:
  also: Kuba
  in: Caribbean, Latin America
  places: Havana, La Habana, La Havane, Havanna, Santiago de Cuba
Dominican Republic:
  also: República Dominicana, République dominicaine, Dominikanische Republik, Repubblica Dominicana
  in: Caribbean, Latin America
  places: Santo Domingo, Punta Cana, Santiago de los Caballeros
China:
  also: Chine, Cina
  in: Asia
  places: Beijing, Pekín, Pequim, Peking, Pechino, Shanghai, Xangai, Shenzhen, Guangzhou, Chengdu
Hong Kong:
  also: Hongkong
  in: Asia
  places: Kowloon
Taiwan:
  also: Taiwán, Taïwan
  in: Asia
  places: Taipei, Kaohsiung
Japan:
  also: Japón, Japão, Japon, Giappone
  in: Asia
  places: Tokyo, Tokio, Tóquio, Osaka, Kyoto, Kioto, Yokohama, Nagoya
South Korea:
  also: Korea, Corea del Sur, Coreia do Sul, Corée du Sud, Südkorea, Corea del Sud
  in: Asia
  places: Seoul, Busan, Incheon
India:
  also: Índia, Inde, Indien
  in: Asia
  places: Delhi, New Delhi, Nueva Delhi, Mumbai, Bombay, Bangalore, Bengaluru, Chennai, Kolkata, Hyderabad
Pakistan:
  also: Pakistán, Paquistão
  in: Asia
  places: Karachi, Lahore, Islamabad, Hyderabad
Bangladesh:
  also: Bangladés, Bangladesch
  in: Asia
  places: Dhaka, Chittagong
Kazakhstan:
  also: Kazajistán, Cazaquistão, Kasachstan, Kazakistan
  in: Asia
  places: Almaty, Astana
Singapore:
  also: Singapur, Singapura, Singapour
  in: Southeast Asia
Indonesia:
  also: Indonésia, Indonésie, Indonesien
  in: Southeast Asia
  places: Jakarta, Yakarta, Surabaya, Bali, Bandung
Malaysia:
  also: Malasia, Malásia, Malaisie, Malesia
  in: Southeast Asia
  places: Kuala Lumpur, Penang, Johor Bahru
Thailand:
  also: Tailandia, Tailândia, Thaïlande, Thailandia
  in: Southeast Asia
  places: Bangkok, Banguecoque, Chiang Mai, Phuket
Vietnam:
  also: Vietname, Viêt Nam
  in: Southeast Asia
  places: Hanoi, Ho Chi Minh City, Saigon, Da Nang
Philippines:
  also: Filipinas, Philippinen, Filippine
  in: Southeast Asia
  places: Manila, Manille, Cebu, Davao, Quezon City
United Arab Emirates:
  also: UAE, Emiratos Árabes Unidos, Emirados Árabes Unidos, Émirats arabes unis, Vereinigte Arabische Emirate, Emirati Arabi Uniti
  in: Middle East, Asia
  places: Dubai, Abu Dhabi, Abu Dabi, Sharjah
Saudi Arabia:
  also: KSA, Arabia Saudí, Arabia Saudita, Arabie saoudite, Saudi-Arabien
  in: Middle East, Asia
  places: Riyadh, Riad, Jeddah, Dammam
Qatar:
  also: Katar
  in: Middle East, Asia
  places: Doha, Al Wakrah
Israel:
  also: Israël, Israele
  in: Middle East, Asia
  places: Tel Aviv, Haifa, Beersheba
Jordan:
  also: Jordania, Jordânia, Jordanie, Jordanien, Giordania
  in: Middle East, Asia
  places: Amman, Aqaba
Iran:
  also: Irán, Irão
  in: Middle East, Asia
  places: Tehran, Teherán, Isfahan, Mashhad
Egypt:
  also: Egipto, Egito, Égypte, Ägypten, Egitto
  in: Africa, Middle East
  places: Cairo, El Cairo, Le Caire, Kairo, Alejandría, Alexandrie, Giza, Hurghada
Morocco:
  also: Marruecos, Marrocos, Maroc, Marokko, Marocco
  in: Africa
  places: Casablanca, Rabat, Marrakech, Marrakesh, Tangier, Tánger, Agadir
Algeria:
  also: Argelia, Argélia, Algérie, Algerien
  in: Africa
  places: Algiers, Argel, Alger, Algeri, Annaba
Tunisia:
  also: Túnez, Tunísia, Tunisie, Tunesien
  in: Africa
  places: Tunis, Sfax, Sousse
South Africa:
  also: Sudáfrica, África do Sul, Afrique du Sud, Südafrika, Sudafrica
  in: Africa
  places: Johannesburg, Johannesburgo, Joanesburgo, Cape Town, Ciudad del Cabo, Cidade do Cabo, Kapstadt, Durban, Pretoria
Nigeria:
  also: Nigéria
  in: Africa
  places: Lagos, Abuja, Ibadan, Port Harcourt
Kenya:
  also: Kenia, Quénia, Quênia
  in: Africa
  places: Nairobi, Mombasa
Ghana:
  in: Africa
  places: Accra, Kumasi
Ethiopia:
  also: Etiopía, Etiópia, Éthiopie, Äthiopien
  in: Africa
  places: Addis Ababa, Dire Dawa
Senegal:
  also: Sénégal
  in: Africa
  places: Dakar, Thiès
Angola:
  in: Africa
  places: Luanda, Benguela, Huambo
Mozambique:
  also: Moçambique, Mosambik, Mozambico
  in: Africa
  places: Maputo, Nampula
