BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0005');
CREATE TABLE approvals (
	id VARCHAR(32) NOT NULL, 
	conversation_id VARCHAR(32), 
	request JSON, 
	language VARCHAR(8) NOT NULL, 
	claim VARCHAR(64), 
	status VARCHAR(16) NOT NULL, 
	created_at DATETIME NOT NULL, 
	decided_by VARCHAR(80), 
	decided_at DATETIME, 
	reference TEXT, 
	failure TEXT, 
	attempts INTEGER NOT NULL, 
	due_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(conversation_id) REFERENCES conversations (id), 
	UNIQUE (claim)
);
INSERT INTO "approvals" VALUES('e53163759a922deddf716c8c70567cbf','3276c430cddf05ca5438984f1ff65649','{"order_number": "NM-10235", "email": "ana.garcia@example.com", "sku": "NB-10", "name": "NovaBrew NB-10 coffee machine", "quantity": 1, "condition": "faulty", "delivered_on": "2026-12-23", "is_member": false, "verdict": "review", "rule": null, "sentence": null}','en','722b465687f168eda1d8927471f7d481d6439c358efdc6bacc53973c421b05a8','pending','2027-01-02 06:36:22.209438',NULL,NULL,NULL,NULL,0,NULL);
CREATE TABLE audit (
	position INTEGER NOT NULL, 
	actor VARCHAR(80) NOT NULL, 
	action VARCHAR(40) NOT NULL, 
	subject TEXT, 
	detail TEXT, 
	order_number TEXT, 
	conversation_id VARCHAR(32), 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (position), 
	FOREIGN KEY(conversation_id) REFERENCES conversations (id)
);
INSERT INTO "audit" VALUES(1,'operator','key.issued','Maeve',NULL,NULL,NULL,'2027-01-02 06:36:21.256813');
INSERT INTO "audit" VALUES(2,'customer','identity.proven',NULL,NULL,'NM-10235','3276c430cddf05ca5438984f1ff65649','2027-01-02 06:36:22.001661');
INSERT INTO "audit" VALUES(3,'customer','tool.create_return',NULL,NULL,'NM-10235','3276c430cddf05ca5438984f1ff65649','2027-01-02 06:36:22.001701');
INSERT INTO "audit" VALUES(4,'customer','tool.create_return',NULL,NULL,'NM-10235','3276c430cddf05ca5438984f1ff65649','2027-01-02 06:36:22.093544');
INSERT INTO "audit" VALUES(5,'assistant','return.assessed',NULL,'no rule','NM-10235','3276c430cddf05ca5438984f1ff65649','2027-01-02 06:36:22.094303');
INSERT INTO "audit" VALUES(6,'customer','tool.create_return',NULL,NULL,'NM-10235','3276c430cddf05ca5438984f1ff65649','2027-01-02 06:36:22.208489');
INSERT INTO "audit" VALUES(7,'assistant','return.assessed',NULL,'no rule','NM-10235','3276c430cddf05ca5438984f1ff65649','2027-01-02 06:36:22.209228');
INSERT INTO "audit" VALUES(8,'customer','return.confirmed','e53163759a922deddf716c8c70567cbf',NULL,'NM-10235','3276c430cddf05ca5438984f1ff65649','2027-01-02 06:36:22.212193');
INSERT INTO "audit" VALUES(9,'customer','identity.proven',NULL,NULL,'NM-10234','2db440dd908664cdd0bce1c2b57f1c5e','2027-01-02 06:36:22.351495');
INSERT INTO "audit" VALUES(10,'customer','tool.shipping_status',NULL,NULL,'NM-10234','2db440dd908664cdd0bce1c2b57f1c5e','2027-01-02 06:36:22.351523');
INSERT INTO "audit" VALUES(11,'Luis (shared key)','ticket.replied','381f1cd42069ecb110a427a4754bae56',NULL,NULL,NULL,'2027-01-02 06:36:22.457720');
INSERT INTO "audit" VALUES(12,'customer','conversation.erased',NULL,NULL,NULL,NULL,'2027-01-02 06:36:22.799172');
INSERT INTO "audit" VALUES(13,'Staff (shared key)','document.saved','answers/i-m-ngozi-okafor-ngozi-mail-example-is.txt',NULL,NULL,NULL,'2027-01-02 06:36:22.918990');
INSERT INTO "audit" VALUES(14,'Staff (shared key)','document.saved','hours.txt',NULL,NULL,NULL,'2027-01-02 06:36:23.196248');
INSERT INTO "audit" VALUES(15,'Staff (shared key)','document.saved','hours.txt',NULL,NULL,NULL,'2027-01-02 06:36:23.288309');
CREATE TABLE conversations (
	id VARCHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, revision INTEGER DEFAULT '0' NOT NULL, erased_at DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "conversations" VALUES('2c6ac5be6ca19761042ad58ad434c4e9','2027-01-02 06:36:21.513412',7,NULL);
INSERT INTO "conversations" VALUES('3276c430cddf05ca5438984f1ff65649','2027-01-02 06:36:22.003150',9,NULL);
INSERT INTO "conversations" VALUES('2db440dd908664cdd0bce1c2b57f1c5e','2027-01-02 06:36:22.352019',9,NULL);
INSERT INTO "conversations" VALUES('b30c075804f7627416ea373257bf88e7','2027-01-02 06:36:22.664288',3,NULL);
INSERT INTO "conversations" VALUES('420b1158e4dfdeea0e2499f206769584','2027-01-02 06:36:22.796818',0,'2027-01-02 06:36:22.796823');
INSERT INTO "conversations" VALUES('3725087a9d416336c92dd8fceb90ca69','2027-01-02 06:36:23.090773',3,NULL);
INSERT INTO "conversations" VALUES('b0cc799d69e6a910bceea0f3e1f1f5e0','2027-01-02 06:36:23.689019',2,NULL);
CREATE TABLE counters (
	name VARCHAR(32) NOT NULL, 
	number BIGINT NOT NULL, 
	note TEXT, 
	PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('documents',4,'/srv/help-pages');
INSERT INTO "counters" VALUES('erasures',1,NULL);
INSERT INTO "counters" VALUES('first key',0,NULL);
CREATE TABLE document_versions (
	position INTEGER NOT NULL, 
	id VARCHAR(32) NOT NULL, 
	name TEXT NOT NULL, 
	event VARCHAR(16) NOT NULL, 
	author VARCHAR(80), 
	created_at DATETIME NOT NULL, 
	file_digest VARCHAR(64), 
	document JSON, 
	content BLOB, 
	PRIMARY KEY (position), 
	UNIQUE (id)
);
INSERT INTO "document_versions" VALUES(1,'5c3f230a387b05c2d2f8bd3eec694678','delivery.md','saved',NULL,'2027-01-02 06:36:20.473743','59a9ce4dac25e20c416401b1f642ab598d4ab0cc1458fea4b674f22562a9ee22','{"name": "delivery.md", "title": "Delivery", "body": "## Prices\n\n| Country | Price | Time |\n|---|---|---|\n| Ireland | \u20ac4.20 | 2 days |\n| Norway | \u20ac11.80 | 6 days |\n| Malta | \u20ac9.10 | 5 days |\n\n## Missed deliveries\n\nIf nobody is at home, the driver leaves a card and tries again the next day.\n", "url": "https://tea.example/delivery", "effective_date": "2020-03-01", "expires": null, "audience": "customers", "keywords": [], "questions": [], "stated": ["title", "url", "effective_date"], "given": [], "syntax": "markdown", "pages": [], "version": "5c3f230a387b05c2d2f8bd3eec694678"}',X'2D2D2D0A7469746C653A2044656C69766572790A75726C3A2068747470733A2F2F7465612E6578616D706C652F64656C69766572790A6566666563746976655F646174653A20323032302D30332D30310A2D2D2D0A2323205072696365730A0A7C20436F756E747279207C205072696365207C2054696D65207C0A7C2D2D2D7C2D2D2D7C2D2D2D7C0A7C204972656C616E64207C20E282AC342E3230207C20322064617973207C0A7C204E6F72776179207C20E282AC31312E3830207C20362064617973207C0A7C204D616C7461207C20E282AC392E3130207C20352064617973207C0A0A2323204D69737365642064656C697665726965730A0A4966206E6F626F647920697320617420686F6D652C2074686520647269766572206C65617665732061206361726420616E6420747269657320616761696E20746865206E657874206461792E0A');
INSERT INTO "document_versions" VALUES(2,'8d319771c0ff29bb2cc0fda85c48ec9b','returns.md','saved',NULL,'2027-01-02 06:36:20.475651','6078113f1b743193c029237894b5125d05f68d9172097b397799a74d653bd474','{"name": "returns.md", "title": "Returns", "body": "# Returns\n\nYou can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.\n\n## Gift vouchers\n\nGift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design.\n", "url": null, "effective_date": null, "expires": null, "audience": "customers", "keywords": [], "questions": [], "stated": [], "given": [], "syntax": "markdown", "pages": [], "version": "8d319771c0ff29bb2cc0fda85c48ec9b"}',X'232052657475726E730A0A596F752063616E2072657475726E20756E6F70656E6564207465612077697468696E2034352064617973206F662064656C69766572792E20426C656E6473206D61646520746F206F726465722063616E6E6F742062652072657475726E65642E0A0A2323204769667420766F7563686572730A0A4769667420766F756368657273206172652076616C696420666F72203138206D6F6E7468732E205765207072696E74207468656D206F6E2072656379636C656420636172642E204F757220666F756E6465722064726577207468652064657369676E2E0A');
INSERT INTO "document_versions" VALUES(3,'aee142b30a305ccafcdf145196f8d177','staff.md','saved',NULL,'2027-01-02 06:36:20.476101','fc00ca29b8335a4248418d6105e2412900268c8e869924e6094a1a6eaae4e204','{"name": "staff.md", "title": "Wholesale", "body": "# Wholesale\n\nThe wholesale discount for caf\u00e9s is 37%.\n", "url": null, "effective_date": null, "expires": null, "audience": "staff", "keywords": [], "questions": [], "stated": ["audience"], "given": [], "syntax": "markdown", "pages": [], "version": "aee142b30a305ccafcdf145196f8d177"}',X'2D2D2D0A61756469656E63653A2073746166660A2D2D2D0A232057686F6C6573616C650A0A5468652077686F6C6573616C6520646973636F756E7420666F7220636166C3A973206973203337252E0A');
INSERT INTO "document_versions" VALUES(4,'e5485ca7730984620934cf5a53c88369','answers/i-m-ngozi-okafor-ngozi-mail-example-is.txt','saved','Staff (shared key)','2027-01-02 06:36:22.918288',NULL,'{"name": "answers/i-m-ngozi-okafor-ngozi-mail-example-is.txt", "title": "I''m Ngozi Okafor (ngozi@mail.example), is there a car park?", "body": "There are six free spaces behind the shop.", "url": null, "effective_date": null, "expires": null, "audience": "customers", "keywords": [], "questions": ["I''m Ngozi Okafor (ngozi@mail.example), is there a car park?"], "stated": ["title", "audience", "questions"], "given": ["title", "audience", "questions"], "syntax": "text", "pages": [], "version": "e5485ca7730984620934cf5a53c88369"}',X'5468657265206172652073697820667265652073706163657320626568696E64207468652073686F702E');
INSERT INTO "document_versions" VALUES(5,'9d4b027e8e59be25570fbf8fd48eeaed','hours.txt','saved','Staff (shared key)','2027-01-02 06:36:23.195517',NULL,'{"name": "hours.txt", "title": "Hours", "body": "We open at nine.", "url": null, "effective_date": null, "expires": null, "audience": "customers", "keywords": [], "questions": [], "stated": ["audience"], "given": ["audience"], "syntax": "text", "pages": [], "version": "9d4b027e8e59be25570fbf8fd48eeaed"}',X'5765206F70656E206174206E696E652E');
INSERT INTO "document_versions" VALUES(6,'a79a3314dff48ebf6cd853174e3d0396','hours.txt','saved','Staff (shared key)','2027-01-02 06:36:23.287552',NULL,'{"name": "hours.txt", "title": "Hours", "body": "We open at ten.", "url": null, "effective_date": "2099-01-01", "expires": null, "audience": "customers", "keywords": [], "questions": [], "stated": ["audience", "effective_date"], "given": ["audience", "effective_date"], "syntax": "text", "pages": [], "version": "a79a3314dff48ebf6cd853174e3d0396"}',X'5765206F70656E2061742074656E2E');
CREATE TABLE documents (
	name TEXT NOT NULL, 
	version VARCHAR(32), 
	is_staffs BOOLEAN NOT NULL, 
	changed_at DATETIME NOT NULL, 
	file_digest VARCHAR(64), 
	file_time FLOAT, 
	problem TEXT, 
	problem_line INTEGER, 
	PRIMARY KEY (name)
);
INSERT INTO "documents" VALUES('delivery.md','5c3f230a387b05c2d2f8bd3eec694678',0,'2027-01-02 06:36:20.474617','59a9ce4dac25e20c416401b1f642ab598d4ab0cc1458fea4b674f22562a9ee22',1.79887178040287637709e+09,NULL,NULL);
INSERT INTO "documents" VALUES('returns.md','8d319771c0ff29bb2cc0fda85c48ec9b',0,'2027-01-02 06:36:20.475859','6078113f1b743193c029237894b5125d05f68d9172097b397799a74d653bd474',1.79887178040291357042e+09,NULL,NULL);
INSERT INTO "documents" VALUES('staff.md','aee142b30a305ccafcdf145196f8d177',0,'2027-01-02 06:36:20.476247','fc00ca29b8335a4248418d6105e2412900268c8e869924e6094a1a6eaae4e204',1.79887178040296339992e+09,NULL,NULL);
INSERT INTO "documents" VALUES('answers/i-m-ngozi-okafor-ngozi-mail-example-is.txt','e5485ca7730984620934cf5a53c88369',1,'2027-01-02 06:36:22.918653',NULL,NULL,NULL,NULL);
INSERT INTO "documents" VALUES('hours.txt','a79a3314dff48ebf6cd853174e3d0396',1,'2027-01-02 06:36:23.287974',NULL,NULL,NULL,NULL);
CREATE TABLE drafts (
	id VARCHAR(32) NOT NULL, 
	conversation_id VARCHAR(32) NOT NULL, 
	question TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	details JSON NOT NULL, 
	trace JSON NOT NULL, 
	topic TEXT NOT NULL, 
	status VARCHAR(16) NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES('49f4fcfe321af034a70983324f50d0d4','b0cc799d69e6a910bceea0f3e1f1f5e0','How long are gift vouchers valid?','Gift vouchers are valid for 18 months. [1]','{"outcome": "answered", "reason": null, "confidence": 0.976766221420225, "citations": [{"number": 1, "document": "returns.md", "title": "Returns", "section": "Gift vouchers", "quote": "Gift vouchers are valid for 18 months.", "url": null, "effective_date": null, "page": null, "version": "8d319771c0ff29bb2cc0fda85c48ec9b"}], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en"}','{"route": "question", "tool": null, "language": "en", "is_angry": false, "query": "how long are gift vouchers valid", "rewritten_query": null, "passages": [{"document": "returns.md", "section": "Gift vouchers", "text": "Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design.", "score": 31.42, "similarity": 0.868, "bm25": 7.05, "reranker": 9.81, "confidence": 0.977}, {"document": "returns.md", "section": "Returns", "text": "You can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.", "score": -3.65, "similarity": 0.288, "bm25": 0.0, "reranker": -7.97, "confidence": null}, {"document": "delivery.md", "section": "Prices", "text": "Country: Norway; Price: \u20ac11.80; Time: 6 days", "score": -7.1, "similarity": 0.185, "bm25": 0.0, "reranker": -9.88, "confidence": null}, {"document": "delivery.md", "section": "Prices", "text": "Country: Malta; Price: \u20ac9.10; Time: 5 days", "score": -7.69, "similarity": 0.154, "bm25": 0.0, "reranker": -10.0, "confidence": null}, {"document": "answers/i-m-ngozi-okafor-ngozi-mail-example-is.txt", "section": "I''m Ngozi Okafor (ngozi@mail.example), is there a car park?", "text": "There are six free spaces behind the shop.", "score": -8.14, "similarity": 0.089, "bm25": 0.85, "reranker": 0.0, "confidence": null}, {"document": "answers/i-m-ngozi-okafor-ngozi-mail-example-is.txt", "section": "I''m Ngozi Okafor (ngozi@mail.example), is there a car park?", "text": "There are six free spaces behind the shop.", "score": -8.14, "similarity": 0.089, "bm25": 0.85, "reranker": 0.0, "confidence": null}], "sources": ["Returns > Gift vouchers: Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design."], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 40, "searching": 47}, "total_ms": 88, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}','Returns','pending','2027-01-02 06:36:23.693068');
CREATE TABLE embeddings (
	model VARCHAR(255) NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	vector BLOB NOT NULL, 
	PRIMARY KEY (model, digest)
);
INSERT INTO "embeddings" VALUES('sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 bf16','a994fdece6fb17447915adb9d1c2358f026e0bbb33b292b309a9eb010603060e',X'6C5D7B3D923637BDEFE39ABC35FE023DD8501F3D4930093C84C69B3DBA9AC3BB45F96E3BB1EC923C1D95623D2F3C183D98F8A1BCEFE39ABCDE128A3C329D0DBCB1EC123E2DDBA2BCD38E343D2819B8BB816526BDD38EB4BD493009BDC1E7FEBB436E9E3CE7C0BABDBDFBB83C7094953B0B3981BDC1E7FEBCEFE39ABCE2FE4FBC0CC4D13D84C69BBDBDFBB83C25B842BC14E731BD1A346DBDC6A9E93C6871353DEFE31A3CCECCC93D872711BE755600BC6610C0BCC51E99BD14E731BD96227D3C1186BCBD74805B3D5C628F3D1E6B873D436E9EBD18D3F73C493089BD3EACB3BC0B3981BC98F8A13C73F50ABD19A91C3DE2FECF3DEC8225BD95972CBD3B4BBEBCF06E6B3D18D3F73B9A5917BD3EACB33B687135BDC1E77E3CF8914BBC18D3F7BD3B4B3EBD25B842BD52DEB93C057716BDE7C0BA3D8165A63C3328DEBCA1A6D2BC9DBA8CBC872711BDC1E7FEBC0B3981BDD8509FBBA01B82BC6D33203D45F96E3D98F8213D6BD2AABCF4A585BC9CE4E73B493089BDC2BDA3BC00B52BBE6610403C77E150BD73F58A3DA668BD3DA01B823D711F663DC2BDA33DD02D3F3C57A0A4BDEC82A5BD1D95E23CA1A6523C20F6573D755600BC7556803D35FE02BEA9C9323DE921B03B9DBA0CBDDE128ABD7556803BA6683D3DCAE003BD9983723DA407483CF06E6BBC410DA93DA668BD3D6BD2AABC7CA3BBB81C0A92BAE45F45BDCECCC93CC2BDA3BD429879BDD6EF293D1C0A923C1186BC3D5A011A3D1D95E2BC4ABB59BCEFE31ABDC77F8E3D8D744C3D3328DE3CC6A969BC25B8423D90D5413DFD53363DB739CEBCA9C9323C0E25C7BBF3CF60BDB5D8D8BD39EAC83CDBB1143C2DDB223C11863C3DE7C0BABDA1A652BD25B8C23D0963DC3C5C628F3CA01B823DCB6B54BD755680BD661040BD18D3F7BC19A99CBBC6A969BDEFE31A3DAE8B1DBDED0D763D96227DBD9A59173D329D8DBC4ABB59BDB34D88BDF06EEB3B19A99CBC9622FDBCB5D8D8BC0CC4D13D1A346DBDC34874BD1D95E2BB5EED5F3DF891CBBC872791BD475AE43B7CA33B3B08D88B3D816526BD0577163D18D3773B057796BD90D541BC8D744C3C329D8D3D35FE823A329D0D3D57A0243DB1EC923CC348F43D09635C3D8988863AC2BD233D8988063CDBB194BC5A019ABC7CA3BB3D35FE023EA1A652BDA9C9323DC2BD233C9622FDBCE45FC53C52DEB9BC35FE02BD604ED53D329D8D3CC348F4BCDBB1943D329D0DBEF4A5853D9236B7BD20F6573D0577963C4298F9BC8165263C84C69B3D19A91C3C9983723CC51E19BCF4A5853CB7394E3DCAE083BD543F2FBA20F6D73C18D377BD88B261BAC51E993B98F8213DD38EB4BDA01B023D39EAC83CF4A585BB84C69BBC8D74CCBB90D541BD88B2E13B3328DEBCF144903CA1A652BD45F9EEBC410DA93C14E7B1BCC1E7FEBC410DA9BB7942C6BC6C5D7B3D22574D3D604ED53CDF9DDA3C436E9EBD00B5ABBD73F58A3C9983723DC6A9E93B1C0A923D0CC4D1BCF144103D1E6B07BD8D744C3D436E1EBD6D3320BD3EAC33BE410D293C3689D3BD604E553D5C620FBD25B842BC2A7A2D3DBA9A43BD4930093E2A7AADBCF4A5853D1E6B073D8988863DC51E193CAE8B1DBD1A346DBD5C628FBD7094153D1648A73D14E7313D1E6B07BD9236373D6D33A0BA9983F23C7556003C25B8C2BC18D3F7BBA407C8BD25B8C2BC8988863DD8509F3D4F7D443DF4A5853C7556803D9E455D3C1A346D3D52DEB93C98F8A1BCCB6B54BC7CA33BBCD8501FBCDE128ABDD6EF29BD45F96E3C3328DE3CC6A9E9BBCAE083BDCECC493DDE120ABD709495BC96227DBD6871353D1C0A923D755600BDE45F453CDBB1143DDE120A3CAB2A28BD475A643DFBF240BC0577963C08D88BBD08D88B3D00B52BBC22574DBCDBB114BDED0D763DE45FC5BC410D293DC348F43CDBB1943DD38E343C1E6B07BD057716BDE92130BDE921B03C3B4BBE3D09635C3B5EED5FBD5A011A3D711FE63C7F04B1BDF891CB3C22574D3CF891CBBD429879BC5C628FBC7F04B1BC1648273C4930893D63AFCABD5C620FBD35FE023B90D5413C00B52BBD923637BDDE128A3C4ABB593D2A7AAD3CA9C932BB6C5DFBBCB34D883D2257CDBA2A7A2DBD0B3901BE1E6B873D9622FD3A9A5917BD08D88B3D7F04313D00B5ABBCB34D88BB6C5D7BBC');
CREATE TABLE messages (
	position INTEGER NOT NULL, 
	id VARCHAR(32) NOT NULL, 
	conversation_id VARCHAR(32) NOT NULL, 
	role VARCHAR(16) NOT NULL, 
	content TEXT NOT NULL, 
	details JSON, 
	created_at DATETIME NOT NULL, trace JSON, request_key VARCHAR(64), is_helpful BOOLEAN, is_right BOOLEAN, eval_case TEXT, 
	PRIMARY KEY (position), 
	UNIQUE (id), 
	FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "messages" VALUES(1,'0350e784cfec2cbbf58399cc865b74d5','2c6ac5be6ca19761042ad58ad434c4e9','user','My name is Priya Sharma. How much is delivery to Norway?','{"is_aside": false, "errand": null, "key": "0123456789abcdef", "customer": null, "turn": {"conversation_id": "2c6ac5be6ca19761042ad58ad434c4e9", "message_id": "690067562e9bc23599b080bd2870e7d4", "outcome": "answered", "answer": "Country: Norway; Price: \u20ac11.80; Time: 6 days [1]", "confidence": 0.8407359624650778, "citations": [{"number": 1, "document": "delivery.md", "title": "Delivery", "section": "Prices", "quote": "| Norway | \u20ac11.80 | 6 days |", "url": "https://tea.example/delivery", "effective_date": "2020-03-01", "page": null, "version": "5c3f230a387b05c2d2f8bd3eec694678"}], "reason": null, "offers_person": false, "ticket_id": null, "awaiting": null}}','2027-01-02 06:36:21.516381',NULL,'dbe2385697fb24e13b24ddf637c1be27cb31c78fddab4fa9578f5437fdd01035',NULL,NULL,NULL);
INSERT INTO "messages" VALUES(2,'690067562e9bc23599b080bd2870e7d4','2c6ac5be6ca19761042ad58ad434c4e9','assistant','Country: Norway; Price: €11.80; Time: 6 days [1]','{"outcome": "answered", "reason": null, "confidence": 0.8407359624650778, "citations": [{"number": 1, "document": "delivery.md", "title": "Delivery", "section": "Prices", "quote": "| Norway | \u20ac11.80 | 6 days |", "url": "https://tea.example/delivery", "effective_date": "2020-03-01", "page": null, "version": "5c3f230a387b05c2d2f8bd3eec694678"}], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en", "is_notice": false}','2027-01-02 06:36:21.518100','{"route": "question", "tool": null, "language": "en", "is_angry": false, "query": "how much is delivery to norway", "rewritten_query": null, "passages": [{"document": "delivery.md", "section": "Prices", "text": "Country: Norway; Price: \u20ac11.80; Time: 6 days", "score": 23.42, "similarity": 0.74, "bm25": 2.08, "reranker": 8.06, "confidence": 0.841}, {"document": "delivery.md", "section": "Prices", "text": "Country: Ireland; Price: \u20ac4.20; Time: 2 days", "score": 4.49, "similarity": 0.472, "bm25": 0.28, "reranker": -2.86, "confidence": null}, {"document": "returns.md", "section": "Returns", "text": "You can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.", "score": -7.16, "similarity": 0.088, "bm25": 1.62, "reranker": 0.0, "confidence": null}, {"document": "returns.md", "section": "Gift vouchers", "text": "Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design.", "score": -9.25, "similarity": 0.052, "bm25": 0.0, "reranker": 0.0, "confidence": null}, {"document": "delivery.md", "section": "Prices", "text": "Country: Malta; Price: \u20ac9.10; Time: 5 days", "score": -9.25, "similarity": 0.419, "bm25": 0.28, "reranker": -4.34, "confidence": null}, {"document": "delivery.md", "section": "Missed deliveries", "text": "If nobody is at home, the driver leaves a card and tries again the next day.", "score": -18.61, "similarity": 0.157, "bm25": 1.67, "reranker": -11.12, "confidence": null}], "sources": ["Delivery > Prices: Country: Norway; Price: \u20ac11.80; Time: 6 days"], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 61, "searching": 60}, "total_ms": 124, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(3,'fc35d11358be8fd5d4d3c29a0014e3e4','2c6ac5be6ca19761042ad58ad434c4e9','user','and to Malta?','{"is_aside": false, "errand": null, "key": null, "customer": null}','2027-01-02 06:36:21.645352',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(4,'f32cc5b30d1ada9e9d0ea5054cccd3d6','2c6ac5be6ca19761042ad58ad434c4e9','assistant','Country: Malta; Price: €9.10; Time: 5 days [1]','{"outcome": "answered", "reason": null, "confidence": 0.9536329380643539, "citations": [{"number": 1, "document": "delivery.md", "title": "Delivery", "section": "Prices", "quote": "| Malta | \u20ac9.10 | 5 days |", "url": "https://tea.example/delivery", "effective_date": "2020-03-01", "page": null, "version": "5c3f230a387b05c2d2f8bd3eec694678"}], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en", "is_notice": false}','2027-01-02 06:36:21.646191','{"route": "question", "tool": null, "language": "en", "is_angry": false, "query": "how much is delivery to norway and to malta", "rewritten_query": null, "passages": [{"document": "delivery.md", "section": "Prices", "text": "Country: Malta; Price: \u20ac9.10; Time: 5 days", "score": 22.03, "similarity": 0.658, "bm25": 3.88, "reranker": 4.16, "confidence": 0.954}, {"document": "delivery.md", "section": "Prices", "text": "Country: Norway; Price: \u20ac11.80; Time: 6 days", "score": 14.37, "similarity": 0.628, "bm25": 2.08, "reranker": 4.56, "confidence": null}, {"document": "returns.md", "section": "Returns", "text": "You can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.", "score": 5.94, "similarity": 0.097, "bm25": 3.01, "reranker": 0.0, "confidence": null}, {"document": "returns.md", "section": "Gift vouchers", "text": "Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design.", "score": 0.65, "similarity": 0.043, "bm25": 0.0, "reranker": 0.0, "confidence": null}, {"document": "delivery.md", "section": "Prices", "text": "Country: Ireland; Price: \u20ac4.20; Time: 2 days", "score": 0.65, "similarity": 0.496, "bm25": 0.28, "reranker": -2.62, "confidence": null}, {"document": "delivery.md", "section": "Missed deliveries", "text": "If nobody is at home, the driver leaves a card and tries again the next day.", "score": 0.54, "similarity": 0.185, "bm25": 4.39, "reranker": -11.19, "confidence": null}], "sources": ["Delivery > Prices: Country: Malta; Price: \u20ac9.10; Time: 5 days"], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 45, "searching": 72}, "total_ms": 120, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,1,1,'{"id":"review-f32cc5b3","tags":["review"],"turns":["My name is [NAME_1]. How much is delivery to Norway?","and to Malta?"],"expect":"answer","documents":["delivery.md"],"evidence":["| Malta | €9.10 | 5 days |"],"must_include":[["9.10"],["5"]]}');
INSERT INTO "messages" VALUES(5,'7eeb6d9bef71939e6b3869c6dfa34532','3276c430cddf05ca5438984f1ff65649','user','I want to return order NM-10235, ana.garcia@example.com','{"is_aside": false, "errand": {"tool": "create_return", "language": "en", "wish": "i want to return order 12345", "number": "NM-10235", "email": "ana.garcia@example.com", "is_proven": true, "order": "NM-10235", "products": [["NB-10", "NovaBrew NB-10 coffee machine"]], "sku": "NB-10", "quantity": null, "most": 1, "condition": null, "is_opened": null, "request_id": null, "has_told_of_delivery": false, "awaiting": "condition", "question": "Is the product (NovaBrew NB-10 coffee machine) unused, used, or faulty?", "choices": [], "has_just_asked": true, "detours": 0, "touched_at": "2027-01-02T06:36:22.002645Z"}, "key": null, "customer": null}','2027-01-02 06:36:22.004213',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(6,'3bed6f06e428f0ac68c12119bca3c8a3','3276c430cddf05ca5438984f1ff65649','assistant','Is the product (NovaBrew NB-10 coffee machine) unused, used, or faulty?','{"outcome": "clarify", "reason": null, "confidence": 0.0, "citations": [], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en", "is_notice": false}','2027-01-02 06:36:22.005155','{"route": "question", "tool": "create_return", "language": "en", "is_angry": false, "query": null, "rewritten_query": null, "passages": [], "sources": [], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 113, "looking_up": 19}, "total_ms": 133, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(7,'36aab54c8548a9c9ed76816e81777fac','3276c430cddf05ca5438984f1ff65649','user','faulty','{"is_aside": true, "errand": {"tool": "create_return", "language": "en", "wish": "i want to return order 12345", "number": "NM-10235", "email": "ana.garcia@example.com", "is_proven": true, "order": "NM-10235", "products": [["NB-10", "NovaBrew NB-10 coffee machine"]], "sku": "NB-10", "quantity": null, "most": 1, "condition": "faulty", "is_opened": null, "request_id": null, "has_told_of_delivery": false, "awaiting": "confirm", "question": "Shall I send this return request to our team: NovaBrew NB-10 coffee machine, faulty, from order NM-10235? Please answer yes or no.", "choices": [], "has_just_asked": true, "detours": 0, "touched_at": "2027-01-02T06:36:22.117973Z"}, "key": null, "customer": null}','2027-01-02 06:36:22.119972',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(8,'843b0caaa03a66b50b70444f91da5979','3276c430cddf05ca5438984f1ff65649','assistant','Our team will need to look at this return (NovaBrew NB-10 coffee machine, faulty, delivered on 23 December 2026).

Shall I send this return request to our team: NovaBrew NB-10 coffee machine, faulty, from order NM-10235? Please answer yes or no.','{"outcome": "clarify", "reason": null, "confidence": 0.0, "citations": [], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en", "is_notice": false}','2027-01-02 06:36:22.120917','{"route": "question", "tool": "create_return", "language": "en", "is_angry": false, "query": null, "rewritten_query": null, "passages": [], "sources": [], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 36, "looking_up": 27}, "total_ms": 66, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(9,'7ca0df20f8c8f1d3ddca647c97cad19b','3276c430cddf05ca5438984f1ff65649','user','yes','{"is_aside": true, "errand": {"tool": "create_return", "language": "en", "wish": "i want to return order 12345", "number": "NM-10235", "email": "ana.garcia@example.com", "is_proven": true, "order": "NM-10235", "products": [["NB-10", "NovaBrew NB-10 coffee machine"]], "sku": "NB-10", "quantity": null, "most": 1, "condition": null, "is_opened": null, "request_id": "e53163759a922deddf716c8c70567cbf", "has_told_of_delivery": false, "awaiting": null, "question": "", "choices": [], "has_just_asked": false, "detours": 0, "touched_at": "2027-01-02T06:36:22.209463Z"}, "key": null, "customer": null}','2027-01-02 06:36:22.210617',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(10,'7c3b6300f78937c596d0d2dad4fa9356','3276c430cddf05ca5438984f1ff65649','assistant','I''ve sent your request to our team (NovaBrew NB-10 coffee machine, order NM-10235). It needs their approval, and you''ll get the answer here.','{"outcome": "handoff", "reason": "approval", "confidence": 0.0, "citations": [], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en", "is_notice": false}','2027-01-02 06:36:22.213530','{"route": "agreement", "tool": "create_return", "language": "en", "is_angry": false, "query": null, "rewritten_query": null, "passages": [], "sources": [], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 35, "looking_up": 3}, "total_ms": 41, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(11,'b6b473ecd05ce9e4b0b7697bb5007f66','2db440dd908664cdd0bce1c2b57f1c5e','user','Where is my order NM-10234? ana.garcia@example.com','{"is_aside": false, "errand": {"tool": "shipping_status", "language": "en", "wish": "where is my order 12345", "number": "NM-10234", "email": "ana.garcia@example.com", "is_proven": true, "order": "NM-10234", "products": [], "sku": null, "quantity": null, "most": 1, "condition": null, "is_opened": null, "request_id": null, "has_told_of_delivery": false, "awaiting": null, "question": "", "choices": [], "has_just_asked": false, "detours": 0, "touched_at": "2027-01-02T06:36:22.351674Z"}, "key": null, "customer": null}','2027-01-02 06:36:22.353046',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(12,'e67bdd175b199c0a88e5b5868e4c1a79','2db440dd908664cdd0bce1c2b57f1c5e','assistant','Order NM-10234 (NovaClean NC-300 robot vacuum) was dispatched on 1 January 2027. It is expected on 4 January 2027. The tracking number is RP48213377ES (Rapido Parcel). https://track.rapido.example/RP48213377ES','{"outcome": "answered", "reason": null, "confidence": 1.0, "citations": [], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en", "is_notice": false}','2027-01-02 06:36:22.354055','{"route": "question", "tool": "shipping_status", "language": "en", "is_angry": true, "query": null, "rewritten_query": null, "passages": [], "sources": [], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 85, "looking_up": 7}, "total_ms": 92, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(13,'9b8f37040f3832f81069adb3872b3809','2db440dd908664cdd0bce1c2b57f1c5e','assistant','Of course. I''ve marked this conversation for a person on our team.

If you''ve left the chat by then, we''ll write to ana.work@mail.example.','{"outcome": "handoff", "reason": "customer_request", "confidence": 0.0, "citations": [], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": "381f1cd42069ecb110a427a4754bae56", "language": "en", "is_notice": true}','2027-01-02 06:36:22.405081',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(14,'be8ee76ad18e77f00afeb4875aedbe8e','2db440dd908664cdd0bce1c2b57f1c5e','staff','It leaves today.','{"author": "Luis", "citations": []}','2027-01-02 06:36:22.456468',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(15,'72427464eb79a11531e8f1d58aac3b8b','b30c075804f7627416ea373257bf88e7','user','Do you sell coffee grinders?','{"is_aside": false, "errand": null, "key": null, "customer": "5d9a0087d4ccdb9bc50e88c4713479119e48a326fd360d647cf1643f3cae13e7"}','2027-01-02 06:36:22.665650',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(16,'7417c6379e1207521747415ab86b4279','b30c075804f7627416ea373257bf88e7','assistant','I couldn''t find a clear answer to that in our help pages, and I''d rather not guess. Would you like a person from our team to help?','{"outcome": "handoff", "reason": "not_covered", "confidence": 0.03841562179760172, "citations": [], "offers_person": true, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en", "is_notice": false}','2027-01-02 06:36:22.666276','{"route": "question", "tool": null, "language": "en", "is_angry": false, "query": "do you sell coffee grinders", "rewritten_query": null, "passages": [{"document": "delivery.md", "section": "Prices", "text": "Country: Norway; Price: \u20ac11.80; Time: 6 days", "score": -14.71, "similarity": 0.22, "bm25": 0.0, "reranker": -11.31, "confidence": 0.038}, {"document": "returns.md", "section": "Returns", "text": "You can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.", "score": -15.01, "similarity": 0.179, "bm25": 1.4, "reranker": -11.31, "confidence": 0.018}, {"document": "delivery.md", "section": "Prices", "text": "Country: Malta; Price: \u20ac9.10; Time: 5 days", "score": -15.17, "similarity": 0.227, "bm25": 0.0, "reranker": -11.38, "confidence": 0.032}, {"document": "delivery.md", "section": "Prices", "text": "Country: Ireland; Price: \u20ac4.20; Time: 2 days", "score": -16.88, "similarity": 0.241, "bm25": 0.0, "reranker": -11.38, "confidence": 0.026}, {"document": "returns.md", "section": "Gift vouchers", "text": "Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design.", "score": -16.88, "similarity": -0.02, "bm25": 0.0, "reranker": 0.0, "confidence": null}, {"document": "delivery.md", "section": "Missed deliveries", "text": "If nobody is at home, the driver leaves a card and tries again the next day.", "score": -16.88, "similarity": 0.061, "bm25": 0.0, "reranker": 0.0, "confidence": null}], "sources": [], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 38, "searching": 119}, "total_ms": 158, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(17,'077b4df2e6eec47545d8dff1fedfd02e','3725087a9d416336c92dd8fceb90ca69','user','Is there a car park?','{"is_aside": false, "errand": null, "key": null, "customer": null}','2027-01-02 06:36:23.092211',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(18,'203e3a3ce272bff0f52b31b698792228','3725087a9d416336c92dd8fceb90ca69','assistant','There are six free spaces behind the shop. [1]','{"outcome": "answered", "reason": null, "confidence": 0.9499628639644485, "citations": [{"number": 1, "document": "answers/i-m-ngozi-okafor-ngozi-mail-example-is.txt", "title": "I''m Ngozi Okafor (ngozi@mail.example), is there a car park?", "section": "I''m Ngozi Okafor (ngozi@mail.example), is there a car park?", "quote": "There are six free spaces behind the shop.", "url": null, "effective_date": null, "page": null, "version": "e5485ca7730984620934cf5a53c88369"}], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en", "is_notice": false}','2027-01-02 06:36:23.092821','{"route": "question", "tool": null, "language": "en", "is_angry": false, "query": "is there a car park", "rewritten_query": null, "passages": [{"document": "answers/i-m-ngozi-okafor-ngozi-mail-example-is.txt", "section": "I''m Ngozi Okafor (ngozi@mail.example), is there a car park?", "text": "There are six free spaces behind the shop.", "score": 23.87, "similarity": 0.615, "bm25": 5.69, "reranker": 6.22, "confidence": 0.95}, {"document": "answers/i-m-ngozi-okafor-ngozi-mail-example-is.txt", "section": "I''m Ngozi Okafor (ngozi@mail.example), is there a car park?", "text": "There are six free spaces behind the shop.", "score": 23.87, "similarity": 0.615, "bm25": 5.69, "reranker": 6.22, "confidence": 0.95}, {"document": "delivery.md", "section": "Missed deliveries", "text": "If nobody is at home, the driver leaves a card and tries again the next day.", "score": -7.67, "similarity": 0.206, "bm25": 1.74, "reranker": -11.38, "confidence": null}, {"document": "returns.md", "section": "Gift vouchers", "text": "Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design.", "score": -10.98, "similarity": 0.022, "bm25": 0.0, "reranker": -11.31, "confidence": null}, {"document": "delivery.md", "section": "Prices", "text": "Country: Norway; Price: \u20ac11.80; Time: 6 days", "score": -10.98, "similarity": -0.02, "bm25": 0.0, "reranker": 0.0, "confidence": null}, {"document": "returns.md", "section": "Returns", "text": "You can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.", "score": -11.35, "similarity": -0.044, "bm25": 0.0, "reranker": 0.0, "confidence": null}], "sources": ["I''m Ngozi Okafor (ngozi@mail.example), is there a car park?: There are six free spaces behind the shop."], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 28, "searching": 93}, "total_ms": 122, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(19,'4368c768272d4fe4fa67b1a0c4a41238','b0cc799d69e6a910bceea0f3e1f1f5e0','user','How long are gift vouchers valid?','{"is_aside": false, "errand": null, "key": null, "customer": null}','2027-01-02 06:36:23.692081',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE notices (
	"key" VARCHAR(255) NOT NULL, 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "notices" VALUES('rules 01f428274b9e60c31109b15eccbbff590810fdde01797a4fe25f54c3625408f5','These return rules no longer decide, because their sentences are not in force: faulty goods; personalised products; unsealed software; revealed codes; unsealed hygiene products; opened food; used, in time; used, too late; unused, in time; member, in time; Christmas; member, too late; unused, too late. Staff must judge such returns until the rules are updated.','2027-01-02 06:36:21.363864');
CREATE TABLE outbox (
	id VARCHAR(32) NOT NULL, 
	conversation_id VARCHAR(32), 
	channel VARCHAR(16) NOT NULL, 
	payload JSON NOT NULL, 
	attempts INTEGER NOT NULL, 
	due_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES('cdea01c61a3ea30b20833243a034b259',NULL,'webhook','{"type": "notice.created", "timestamp": "2027-01-02T06:36:21.364845+00:00", "data": {"text": "These return rules no longer decide, because their sentences are not in force: faulty goods; personalised products; unsealed software; revealed codes; unsealed hygiene products; opened food; used, in time; used, too late; unused, in time; member, in time; Christmas; member, too late; unused, too late. Staff must judge such returns until the rules are updated."}}',2,'2027-01-02 06:36:33.400138');
INSERT INTO "outbox" VALUES('8cdcc4d43f99d9a99d6d705d38dd07d5',NULL,'webhook','{"type": "approval.pending", "timestamp": "2027-01-02T06:36:22.212794+00:00", "data": {"approval_id": "e53163759a922deddf716c8c70567cbf", "url": "http://127.0.0.1:8000/console#/approvals"}}',1,'2027-01-02 06:36:24.379424');
INSERT INTO "outbox" VALUES('e3403dd412a24593fee0a0c730b9808e',NULL,'webhook','{"type": "ticket.opened", "timestamp": "2027-01-02T06:36:22.403988+00:00", "data": {"ticket_id": "381f1cd42069ecb110a427a4754bae56", "reason": "customer_request", "priority": "normal", "status": "open", "url": "http://127.0.0.1:8000/console#/inbox/381f1cd42069ecb110a427a4754bae56"}}',1,'2027-01-02 06:36:24.884511');
INSERT INTO "outbox" VALUES('a1ab13617f7cbbb43bf75f5148aab324',NULL,'webhook','{"type": "ticket.updated", "timestamp": "2027-01-02T06:36:22.404692+00:00", "data": {"ticket_id": "381f1cd42069ecb110a427a4754bae56", "reason": "customer_request", "priority": "normal", "status": "open", "url": "http://127.0.0.1:8000/console#/inbox/381f1cd42069ecb110a427a4754bae56"}}',1,'2027-01-02 06:36:24.887038');
INSERT INTO "outbox" VALUES('e96fd0fa9bd6d5cbb3d85274a25f4dda',NULL,'webhook','{"type": "ticket.replied", "timestamp": "2027-01-02T06:36:22.457946+00:00", "data": {"ticket_id": "381f1cd42069ecb110a427a4754bae56", "reason": "customer_request", "priority": "normal", "status": "open", "url": "http://127.0.0.1:8000/console#/inbox/381f1cd42069ecb110a427a4754bae56"}}',1,'2027-01-02 06:36:24.889178');
INSERT INTO "outbox" VALUES('7f3eb3cb3c04222c015af8b9d497b1a0',NULL,'webhook','{"type": "ticket.opened", "timestamp": "2027-01-02T06:36:22.743563+00:00", "data": {"ticket_id": "3e074698573e8bc8290df41b1f5d63fb", "reason": "customer_request", "priority": "normal", "status": "open", "url": "http://127.0.0.1:8000/console#/inbox/3e074698573e8bc8290df41b1f5d63fb"}}',1,'2027-01-02 06:36:24.891422');
INSERT INTO "outbox" VALUES('69f40627026ab850b706a7ca99b23737',NULL,'webhook','{"type": "ticket.resolved", "timestamp": "2027-01-02T06:36:22.797960+00:00", "data": {"ticket_id": "3e074698573e8bc8290df41b1f5d63fb", "reason": "customer_request", "priority": "normal", "status": "resolved", "url": "http://127.0.0.1:8000/console#/inbox/3e074698573e8bc8290df41b1f5d63fb"}}',1,'2027-01-02 06:36:24.894431');
INSERT INTO "outbox" VALUES('ac06e0c19b613c447e2e09bbf5f3e93c',NULL,'webhook','{"type": "draft.created", "timestamp": "2027-01-02T06:36:23.694511+00:00", "data": {"draft_id": "49f4fcfe321af034a70983324f50d0d4", "url": "http://127.0.0.1:8000/console#/inbox"}}',0,'2027-01-02 06:36:23.694529');
CREATE TABLE places (
	position INTEGER NOT NULL, 
	conversation_id VARCHAR(32) NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (position), 
	FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
CREATE TABLE staff_keys (
	digest VARCHAR(64) NOT NULL, 
	name VARCHAR(80) NOT NULL, 
	created_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
	PRIMARY KEY (digest)
);
INSERT INTO "staff_keys" VALUES('9e80f9899430ce0a1f6d891a702aef5dc3314d1ad77e94782dc116a63cab23f5','Maeve','2027-01-02 06:36:21.256329',NULL);
CREATE TABLE tallies (
	"key" VARCHAR(64) NOT NULL, 
	number INTEGER NOT NULL, 
	ends_at DATETIME NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "tallies" VALUES('46047140060e10584105817e6bab3b11554805efc3c4c25c5625a9fdc40391c3',0,'2027-01-02 07:36:21.984520');
INSERT INTO "tallies" VALUES('b313f6d36657d2e07c1c3dd0046ad0452040b6f8a1428622afd7131b77666f0f',0,'2027-01-02 07:36:21.986121');
INSERT INTO "tallies" VALUES('3e7c0bd68527a92173b3c0e161acf50a0429d6c18726c1dfd248d9b33ebdf3be',0,'2027-01-02 07:36:21.986596');
INSERT INTO "tallies" VALUES('8f3465e97773935d402d2537633c2cf068e4120c2932b58a6d65391a75ba7744',0,'2027-01-02 07:36:22.346053');
CREATE TABLE tickets (
	id VARCHAR(32) NOT NULL, 
	conversation_id VARCHAR(32) NOT NULL, 
	reason VARCHAR(32) NOT NULL, 
	priority INTEGER NOT NULL, 
	subject TEXT NOT NULL, 
	language VARCHAR(8) NOT NULL, 
	created_at DATETIME NOT NULL, 
	email VARCHAR(254), 
	claimed_by VARCHAR(80), 
	waiting_since DATETIME, 
	last_reply_at DATETIME, 
	resolved_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "tickets" VALUES('381f1cd42069ecb110a427a4754bae56','2db440dd908664cdd0bce1c2b57f1c5e','customer_request',0,'Where is my order NM-10234? ana.garcia@example.com','en','2027-01-02 06:36:22.403189','ana.work@mail.example','Luis',NULL,'2027-01-02 06:36:22.457072',NULL);
INSERT INTO "tickets" VALUES('3e074698573e8bc8290df41b1f5d63fb','420b1158e4dfdeea0e2499f206769584','customer_request',0,'','en','2027-01-02 06:36:22.743196',NULL,NULL,NULL,NULL,'2027-01-02 06:36:22.797126');
CREATE TABLE token_usage (
	day VARCHAR(10) NOT NULL, 
	tokens BIGINT NOT NULL, 
	cost FLOAT NOT NULL, 
	PRIMARY KEY (day)
);
CREATE INDEX ix_messages_conversation_id ON messages (conversation_id);
CREATE INDEX ix_conversations_created_at ON conversations (created_at);
CREATE INDEX ix_messages_created_at ON messages (created_at);
CREATE UNIQUE INDEX ix_messages_request_key ON messages (request_key);
CREATE INDEX ix_tickets_conversation_id ON tickets (conversation_id);
CREATE UNIQUE INDEX one_open_ticket ON tickets (conversation_id) WHERE resolved_at IS NULL;
CREATE INDEX ix_drafts_conversation_id ON drafts (conversation_id);
CREATE INDEX ix_drafts_status ON drafts (status);
CREATE INDEX ix_outbox_due_at ON outbox (due_at);
CREATE INDEX ix_outbox_conversation_id ON outbox (conversation_id);
CREATE INDEX ix_document_versions_name ON document_versions (name);
CREATE INDEX ix_approvals_status ON approvals (status);
CREATE INDEX ix_approvals_conversation_id ON approvals (conversation_id);
CREATE INDEX ix_audit_subject ON audit (subject);
CREATE INDEX ix_audit_conversation_id ON audit (conversation_id);
CREATE INDEX ix_places_conversation_id ON places (conversation_id);
CREATE INDEX ix_tickets_resolved_at ON tickets (resolved_at);
COMMIT;
