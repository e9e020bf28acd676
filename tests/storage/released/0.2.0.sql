BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE conversations (
	id VARCHAR(32) NOT NULL, 
	created_at DATETIME NOT NULL, revision INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "conversations" VALUES('6ecfad54c9d4c4e51d281d6c6ddef837','2027-01-01 00:28:27.983090',7);
INSERT INTO "conversations" VALUES('d03660979bdbb9f7dd9231dd610970fa','2027-01-01 00:28:28.224594',14);
INSERT INTO "conversations" VALUES('4f84bbe34d4fff69b7a6994de43fac68','2027-01-01 00:28:28.427158',4);
INSERT INTO "conversations" VALUES('b1607ab4688acc968a910715b9061dd5','2027-01-01 00:28:28.511864',2);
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
INSERT INTO "drafts" VALUES('70f629b7cbd9cec5487075124dd73133','b1607ab4688acc968a910715b9061dd5','How long are gift vouchers valid?','Gift vouchers are valid for 18 months. [1]','{"outcome": "answered", "reason": null, "confidence": 0.9750725441362034, "citations": [{"number": 1, "document": "returns.md", "title": "Returns", "section": "Gift vouchers", "quote": "Gift vouchers are valid for 18 months.", "url": null, "effective_date": null}], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en"}','{"route": "question", "language": "en", "is_angry": false, "query": "how long are gift vouchers valid", "rewritten_query": null, "passages": [{"document": "returns.md", "section": "Gift vouchers", "text": "Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design.", "score": 31.23, "similarity": 0.861, "bm25": 8.05, "reranker": 9.86, "confidence": 0.975}, {"document": "returns.md", "section": "Returns", "text": "You can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.", "score": -3.52, "similarity": 0.298, "bm25": 0.0, "reranker": -7.99, "confidence": null}, {"document": "delivery.md", "section": "Prices", "text": "Country: Norway; Price: \u20ac11.80; Time: 6 days", "score": -6.9, "similarity": 0.195, "bm25": 0.0, "reranker": -9.83, "confidence": null}, {"document": "delivery.md", "section": "Prices", "text": "Country: Malta; Price: \u20ac9.10; Time: 5 days", "score": -7.61, "similarity": 0.158, "bm25": 0.0, "reranker": -9.98, "confidence": null}, {"document": "kettle.md", "section": "Kettles TK-100 and TK-250", "text": "Code: F01; Meaning: Kettle is empty; What to do: Add water", "score": -9.29, "similarity": 0.027, "bm25": 0.0, "reranker": 0.0, "confidence": null}, {"document": "kettle.md", "section": "Kettles TK-100 and TK-250", "text": "Code: F02; Meaning: Lid is open; What to do: Close the lid", "score": -9.5, "similarity": 0.013, "bm25": 0.0, "reranker": 0.0, "confidence": null}], "sources": ["Returns > Gift vouchers: Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design."], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 35, "searching": 40}, "total_ms": 78, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}','Returns','pending','2027-01-01 00:28:28.518616');
CREATE TABLE embeddings (
	model VARCHAR(255) NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	vector BLOB NOT NULL, 
	PRIMARY KEY (model, digest)
);
INSERT INTO "embeddings" VALUES('sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 int8','a994fdece6fb17447915adb9d1c2358f026e0bbb33b292b309a9eb010603060e',X'2AF8653D738C37BDDA9591BC18C80E3D691E203D0707003CA0849F3DEB5AC2BB15C29F3B2C60903CB2B35A3D6C571E3D51338BBCCAD97DBC8AAB8E3C35B093BB09CE113E78A28EBC7D95363D72F953BB922027BD3EC1B2BD982312BD61D9DFBB99E0983CF758BCBDC0A4CE3C9B637A3BB06A81BD6FC503BDD5E39BBC352965BCD306D53D33D79ABD33C8D63C0797CBBB2D5123BDC3EF71BD9897E93C07A83D3DC41BF43BD4F8C83D90300EBE48B3D1BB0354EBBC35BA9ABD93A334BDA6808A3CC146B7BDFBC6583DD810893DE5A3873D9E2D9EBD897BE63C1FE388BDC67BBABC757D86BC4B51B53C42981CBD523C1F3D674FCE3D2C3621BDAC4F42BDC069CABCD09A623D49699D3BE40C18BD4E6FD93BB0952FBD1E96873C341545BC2A1DF6BD3D5939BD4A0A4DBD2DFAB13C878800BD9357B23D87249E3C281ED3BC0763E8BCB6558CBC83530DBD6A6910BD054B80BDDA88EFBB2DB383BC9911233D341B663D4A20233D03AAB3BCB62E85BCD773663B175F82BD6E7F8FBC93512ABE4F60033C10C64CBD33038B3DF48EBF3D8105893DD9026F3DF78BAB3D49C2803CF3ECA7BD3668A8BDD1E4D53C0C0D353C9D6F433D822818BCCB727A3D3A1402BEE14B373D1AA7653B546CFABC88E28DBD5D132B3B0B323A3D154BEBBC82155A3D9882873C477259BC8294AC3D561FC33DAD79A4BCCBCEA8BAD78307BAA35C43BD1EBDAE3C0455A2BD6F0F7ABDF85E263DEAFD8F3C9C59BE3DB96B163DE60EF6BC6B2979BC0A7E10BD5DDC8F3DCAE74F3DCA2CEC3C5B3667BCD026273D16B93E3D7C302E3DB6A8E2BC80C0F53B39559FBB52FC60BD2CADDBBDD145CA3CE0DCDC3B63D50A3C8312313DE08DB8BDD57A58BD210CC33DBEF2D83C7E91A23CA8C48A3D27AD51BDD5F086BDA3DB41BDB258F0BCDE9A89BB724877BD725A153DC73616BDB87F7F3DBEE178BDB638073D4DF98DBC7B2351BD44EE7FBD9E69C93BCB549CBC7DCAF9BC4662DBBC985ECE3D37A26ABDBA6F72BD630CD4BB05376B3D0205C4BC372C93BD30E81D3C4170123B0814903D41CF33BD37D71D3DF05F883B9EAD96BD2F4A85BCF05E403C54A8883D1DA3613BB1A0113D9E2A173DCB7CB63C9234F33DD917603D91867EBBF5D9223D4913C23BD1209FBCEBC468BC5EADBC3D59E0053E4BC362BD70D0383DB828B83B7B77F6BC3453CF3CAE65A7BC97C50CBD8226D83DB794403C62F1F6BCD4AE9C3DF97A10BEE72F883D9371B6BDAC12483DD0DB853CF57CEEBCB3B2173C8FDA983D1B3C1B3C0110553C36CE3ABCFE4B983C6E854D3DCE2380BD21C6C037A635E13CAC1982BDC3A613BBF0BC8C39AEFB1F3D0EFBABBDA2BBE83C0F45BB3C5FAC97BB8B0CA7BC6BE967BB80BD33BDDB991B3CF8A3E5BCC10F933C9C7A6ABDEFF9E7BC0A15B73C0FBDC1BC4212E3BC30F806BCA41ABFBC62F57B3D953C553DF431CE3C6ED0D43C3FB098BD6A08ABBD8059A53C2FF5673DA108DD3BB079943D03F8C5BC1662133D4EC605BD0A06503D9B4422BD1AA711BDEDE235BEF6C2643CE302CBBD8E444E3DBA4120BDFC225BBC061A3A3D16F149BD8B10073EE02DC4BC28B67F3D7CF1FE3C9A82863D1853733B1EAB26BDA2B481BD953B94BD26181E3DE1AAA83D53F2243D3B67F0BC3185363DBBC40BBB78BD043D517DCD3B292AC6BCAAE694BB08F1C5BDE9CCC0BC403A893D82E29D3D3143453DC8D3593C54CB843D46ED693C7CF7613D5F069F3C50657CBCABF940BCFFAD26BC580828BC67D889BDBA8F42BDC4C2A93C8666023DC0208CBB8B0B84BD80FB4E3D3E1C0ABD5DEDA3BCC1CF6EBD1E9D393D83AF923D739DD9BC0EC25C3C05230F3D889CA03B5CFA26BDD645633DF21818BCA395933CDF3E93BDEFE4873D9D2C19BC443628BCC8371FBD10A26C3D59A3B2BCE921313D0DE8053DE48D973D4CFB553C60A303BDBEFC16BD7F1E41BD4BDEA13CAD3BB83D1D02923A994E6ABDDD451B3D4449053D66C1AEBD7616C23CF725473CE749C5BD561290BCBD4A8ABCBC94BEBC41488B3C5E7A8C3DAE81CBBDE66810BD03C9893B6AC82F3C163034BD5C6936BDB8309C3CC504583DA594C43C1A08F3BA927E00BD7B93893DB139BC3A0DBE3ABDE9EBFFBD5D4F803DDC4E233B329620BD6D708B3DA177413DFF8699BC9000B5BBCD4669BC');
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
INSERT INTO "messages" VALUES(1,'03a9f2661109295947ca2558902a6830','6ecfad54c9d4c4e51d281d6c6ddef837','user','How much is delivery to Malta?','{"is_aside": false, "key": "a-key-of-sixteen-characters", "turn": {"conversation_id": "6ecfad54c9d4c4e51d281d6c6ddef837", "message_id": "c23452fb0de5d0f50aa5757605c47705", "outcome": "answered", "answer": "Country: Malta; Price: \u20ac9.10; Time: 5 days [1]", "confidence": 0.8495312004576991, "citations": [{"number": 1, "document": "delivery.md", "title": "Delivery", "section": "Prices", "quote": "| Malta | \u20ac9.10 | 5 days |", "url": "https://tea.example/delivery", "effective_date": "2020-03-01"}], "reason": null, "offers_person": false, "ticket_id": null}}','2027-01-01 00:28:27.987906',NULL,'0a664746c4ec1485def839370bbcbd4340048c0ecf3137902ede28084caf1579',NULL,NULL,NULL);
INSERT INTO "messages" VALUES(2,'c23452fb0de5d0f50aa5757605c47705','6ecfad54c9d4c4e51d281d6c6ddef837','assistant','Country: Malta; Price: €9.10; Time: 5 days [1]','{"outcome": "answered", "reason": null, "confidence": 0.8495312004576991, "citations": [{"number": 1, "document": "delivery.md", "title": "Delivery", "section": "Prices", "quote": "| Malta | \u20ac9.10 | 5 days |", "url": "https://tea.example/delivery", "effective_date": "2020-03-01"}], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en"}','2027-01-01 00:28:27.989975','{"route": "question", "language": "en", "is_angry": false, "query": "how much is delivery to malta", "rewritten_query": null, "passages": [{"document": "delivery.md", "section": "Prices", "text": "Country: Malta; Price: \u20ac9.10; Time: 5 days", "score": 23.35, "similarity": 0.744, "bm25": 2.94, "reranker": 7.81, "confidence": 0.85}, {"document": "delivery.md", "section": "Prices", "text": "Country: Ireland; Price: \u20ac4.20; Time: 2 days", "score": 5.36, "similarity": 0.469, "bm25": 0.71, "reranker": -2.15, "confidence": null}, {"document": "returns.md", "section": "Returns", "text": "You can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.", "score": -7.05, "similarity": 0.135, "bm25": 1.29, "reranker": 0.0, "confidence": null}, {"document": "kettle.md", "section": "Kettles TK-100 and TK-250", "text": "Code: F01; Meaning: Kettle is empty; What to do: Add water", "score": -8.43, "similarity": 0.017, "bm25": 1.85, "reranker": 0.0, "confidence": null}, {"document": "kettle.md", "section": "Kettles TK-100 and TK-250", "text": "Code: F02; Meaning: Lid is open; What to do: Close the lid", "score": -9.22, "similarity": -0.033, "bm25": 1.8, "reranker": 0.0, "confidence": null}, {"document": "returns.md", "section": "Gift vouchers", "text": "Gift vouchers are valid for 18 months. We print them on recycled card. Our founder drew the design.", "score": -9.42, "similarity": 0.036, "bm25": 0.0, "reranker": 0.0, "confidence": null}], "sources": ["Delivery > Prices: Country: Malta; Price: \u20ac9.10; Time: 5 days"], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 57, "searching": 63}, "total_ms": 132, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,0,NULL,NULL);
INSERT INTO "messages" VALUES(3,'161f89ebe679f7ba4fb3e076288d4ef5','6ecfad54c9d4c4e51d281d6c6ddef837','user','Do you sell teapots?','{"is_aside": false, "key": null}','2027-01-01 00:28:28.184856',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(4,'8b76f9af9e98756d6d39b87981c4fa6d','6ecfad54c9d4c4e51d281d6c6ddef837','assistant','I''m sorry that I haven''t been able to help. A person from our team can take it from here. Would you like that?','{"outcome": "handoff", "reason": "frustration", "confidence": 0.0667653350706508, "citations": [], "offers_person": true, "is_frustrated": true, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en"}','2027-01-01 00:28:28.186131','{"route": "question", "language": "en", "is_angry": false, "query": "do you sell teapots", "rewritten_query": null, "passages": [{"document": "returns.md", "section": "Returns", "text": "You can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.", "score": 10.48, "similarity": 0.314, "bm25": 1.75, "reranker": -8.65, "confidence": 0.067}, {"document": "kettle.md", "section": "Kettles TK-100 and TK-250", "text": "Code: F01; Meaning: Kettle is empty; What to do: Add water", "score": 8.24, "similarity": 0.283, "bm25": 1.05, "reranker": -11.26, "confidence": 0.03}, {"document": "kettle.md", "section": "Kettles TK-100 and TK-250", "text": "Code: F02; Meaning: Lid is open; What to do: Close the lid", "score": 6.95, "similarity": 0.254, "bm25": 1.02, "reranker": -11.28, "confidence": 0.035}, {"document": "kettle.md", "section": "Kettles TK-100 and TK-250", "text": "Code: F09; Meaning: Limescale on the sensor; What to do: Descale the kettle", "score": -2.02, "similarity": 0.246, "bm25": 0.99, "reranker": -11.29, "confidence": 0.025}, {"document": "delivery.md", "section": "Prices", "text": "Country: Malta; Price: \u20ac9.10; Time: 5 days", "score": 17.87, "similarity": 0.181, "bm25": 0.0, "reranker": 0.0, "confidence": null}, {"document": "delivery.md", "section": "Prices", "text": "Country: Ireland; Price: \u20ac4.20; Time: 2 days", "score": 11.03, "similarity": 0.202, "bm25": 0.0, "reranker": 0.0, "confidence": null}], "sources": [], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 52, "searching": 130}, "total_ms": 183, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(5,'58b35e6e3592e6d3abd0a89196565659','d03660979bdbb9f7dd9231dd610970fa','user','I want to talk to a person','{"is_aside": true, "key": null}','2027-01-01 00:28:28.226447',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(6,'76cbda45697bf313947b7b81c614b47b','d03660979bdbb9f7dd9231dd610970fa','assistant','Of course. I''ve marked this conversation for a person on our team.

You''ll get the reply here. If you''d rather not wait, send your email address and we''ll write to you.','{"outcome": "handoff", "reason": "customer_request", "confidence": 0.0, "citations": [], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": "a13b913be80464bc8f256acc0cc96aa0", "language": "en"}','2027-01-01 00:28:28.230890','{"route": "person", "language": "en", "is_angry": false, "query": null, "rewritten_query": null, "passages": [], "sources": [], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 36}, "total_ms": 36, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(7,'1b720892ba6594df398955071aeab6e6','d03660979bdbb9f7dd9231dd610970fa','assistant','If you''ve left the chat by then, we''ll write to maeve@example.com.','{"outcome": "handoff", "reason": "customer_request", "confidence": 0.0, "citations": [], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": "a13b913be80464bc8f256acc0cc96aa0", "language": "en", "is_notice": true}','2027-01-01 00:28:28.235795',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(8,'c47ac81e0715cdaddb61ca8bfe623bca','d03660979bdbb9f7dd9231dd610970fa','staff','Hello, how can I help?','{"author": "Ana", "citations": []}','2027-01-01 00:28:28.238835',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(9,'ff125c2d3976883cab735913490a5b74','d03660979bdbb9f7dd9231dd610970fa','assistant','Our team has closed this request. I''m the automated assistant, and I''m here if you need anything else.','{"is_notice": true, "starts_afresh": true}','2027-01-01 00:28:28.243698',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(10,'ecc1f4eeceb74a600c4c2d8b8a1b41cd','d03660979bdbb9f7dd9231dd610970fa','user','Do you sell teapots?','{"is_aside": false, "key": null}','2027-01-01 00:28:28.380071',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(11,'2a2d8d84361d00a6bd147a49bfba6442','d03660979bdbb9f7dd9231dd610970fa','assistant','I couldn''t find a clear answer to that in our help pages, and I''d rather not guess. Would you like a person from our team to help?','{"outcome": "handoff", "reason": "not_covered", "confidence": 0.0667653350706508, "citations": [], "offers_person": true, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": null, "language": "en"}','2027-01-01 00:28:28.381710','{"route": "question", "language": "en", "is_angry": false, "query": "do you sell teapots", "rewritten_query": null, "passages": [{"document": "returns.md", "section": "Returns", "text": "You can return unopened tea within 45 days of delivery. Blends made to order cannot be returned.", "score": -7.81, "similarity": 0.314, "bm25": 1.75, "reranker": -8.65, "confidence": 0.067}, {"document": "kettle.md", "section": "Kettles TK-100 and TK-250", "text": "Code: F02; Meaning: Lid is open; What to do: Close the lid", "score": -13.54, "similarity": 0.254, "bm25": 1.02, "reranker": -11.28, "confidence": 0.035}, {"document": "kettle.md", "section": "Kettles TK-100 and TK-250", "text": "Code: F01; Meaning: Kettle is empty; What to do: Add water", "score": -13.61, "similarity": 0.283, "bm25": 1.05, "reranker": -11.26, "confidence": 0.03}, {"document": "kettle.md", "section": "Kettles TK-100 and TK-250", "text": "Code: F09; Meaning: Limescale on the sensor; What to do: Descale the kettle", "score": -16.72, "similarity": 0.246, "bm25": 0.99, "reranker": -11.29, "confidence": 0.025}, {"document": "delivery.md", "section": "Prices", "text": "Country: Ireland; Price: \u20ac4.20; Time: 2 days", "score": -14.44, "similarity": 0.202, "bm25": 0.0, "reranker": 0.0, "confidence": null}, {"document": "delivery.md", "section": "Prices", "text": "Country: Malta; Price: \u20ac9.10; Time: 5 days", "score": -14.76, "similarity": 0.181, "bm25": 0.0, "reranker": 0.0, "confidence": null}], "sources": [], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 3, "searching": 126}, "total_ms": 130, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(12,'184c6bed0d6907aa5350fd3d760df4f6','4f84bbe34d4fff69b7a6994de43fac68','user','The kettle caught fire and burnt my hand','{"is_aside": false, "key": null}','2027-01-01 00:28:28.429022',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(13,'6468e540b502dc42775b1f3f0b9190cc','4f84bbe34d4fff69b7a6994de43fac68','assistant','I''m sorry, that sounds serious. Please stop using the product, and unplug it if it has a plug and it is safe to do so. If anyone is hurt or in danger, call 112 or your local emergency number now. I''ve marked this conversation as urgent for a person on our team.

You''ll get the reply here. If you''d rather not wait, send your email address and we''ll write to you.','{"outcome": "handoff", "reason": "safety", "confidence": 0.0, "citations": [], "offers_person": false, "is_frustrated": false, "is_venting": false, "is_partial": false, "ticket_id": "122c0821b238a75e73b61cceffaad5e4", "language": "en"}','2027-01-01 00:28:28.431339','{"route": "safety", "language": "en", "is_angry": false, "query": null, "rewritten_query": null, "passages": [], "sources": [], "min_confidence": 0.5, "model": null, "prompt_version": null, "drafts": [], "fallback": null, "is_cached": false, "stage_ms": {"routing": 42}, "total_ms": 43, "first_token_ms": null, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}',NULL,NULL,NULL,NULL);
INSERT INTO "messages" VALUES(14,'cbb2ab20b2ad5e089287e9a70ef14f4f','b1607ab4688acc968a910715b9061dd5','user','How long are gift vouchers valid?','{"is_aside": false, "key": null}','2027-01-01 00:28:28.517022',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE notices (
	"key" VARCHAR(255) NOT NULL, 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "notices" VALUES('k','The daily cap was reached.','2027-01-01 00:28:28.526432');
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
INSERT INTO "outbox" VALUES('eb7f38a7ba171d2b94484b1e5d2d8ece',NULL,'webhook','{"type": "ticket.opened", "timestamp": "2027-01-01T00:28:28.229150+00:00", "data": {"ticket_id": "a13b913be80464bc8f256acc0cc96aa0", "reason": "customer_request", "priority": "normal", "status": "open", "url": "http://127.0.0.1:8000/console#/inbox/a13b913be80464bc8f256acc0cc96aa0"}}',0,'2027-01-01 00:28:28.229169');
INSERT INTO "outbox" VALUES('a6822b20eb5137a84ba2be47e0d7c759',NULL,'webhook','{"type": "ticket.updated", "timestamp": "2027-01-01T00:28:28.235166+00:00", "data": {"ticket_id": "a13b913be80464bc8f256acc0cc96aa0", "reason": "customer_request", "priority": "normal", "status": "open", "url": "http://127.0.0.1:8000/console#/inbox/a13b913be80464bc8f256acc0cc96aa0"}}',0,'2027-01-01 00:28:28.235182');
INSERT INTO "outbox" VALUES('d0bf1c5a178d7c66254da0ede1611b11',NULL,'webhook','{"type": "ticket.replied", "timestamp": "2027-01-01T00:28:28.240216+00:00", "data": {"ticket_id": "a13b913be80464bc8f256acc0cc96aa0", "reason": "customer_request", "priority": "normal", "status": "open", "url": "http://127.0.0.1:8000/console#/inbox/a13b913be80464bc8f256acc0cc96aa0"}}',0,'2027-01-01 00:28:28.240229');
INSERT INTO "outbox" VALUES('de3d73a8973dbb7e031a4e9094eefa8d',NULL,'webhook','{"type": "ticket.resolved", "timestamp": "2027-01-01T00:28:28.244504+00:00", "data": {"ticket_id": "a13b913be80464bc8f256acc0cc96aa0", "reason": "customer_request", "priority": "normal", "status": "resolved", "url": "http://127.0.0.1:8000/console#/inbox/a13b913be80464bc8f256acc0cc96aa0"}}',0,'2027-01-01 00:28:28.244517');
INSERT INTO "outbox" VALUES('975adb0e96e041562b448dd26a64c104',NULL,'webhook','{"type": "ticket.opened", "timestamp": "2027-01-01T00:28:28.430719+00:00", "data": {"ticket_id": "122c0821b238a75e73b61cceffaad5e4", "reason": "safety", "priority": "urgent", "status": "open", "url": "http://127.0.0.1:8000/console#/inbox/122c0821b238a75e73b61cceffaad5e4"}}',0,'2027-01-01 00:28:28.430738');
INSERT INTO "outbox" VALUES('4164e1821aa61638db6463e96bf3430a',NULL,'webhook','{"type": "draft.created", "timestamp": "2027-01-01T00:28:28.521485+00:00", "data": {"draft_id": "70f629b7cbd9cec5487075124dd73133", "url": "http://127.0.0.1:8000/console#/inbox"}}',0,'2027-01-01 00:28:28.521504');
INSERT INTO "outbox" VALUES('e1023cdf8a21fcfd3b3c4ec24e3e7cf9',NULL,'webhook','{"type": "notice.created", "timestamp": "2027-01-01T00:28:28.527172+00:00", "data": {"text": "The daily cap was reached."}}',0,'2027-01-01 00:28:28.527186');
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
INSERT INTO "tickets" VALUES('a13b913be80464bc8f256acc0cc96aa0','d03660979bdbb9f7dd9231dd610970fa','customer_request',0,'I want to talk to a person','en','2027-01-01 00:28:28.227825','maeve@example.com','Ana',NULL,NULL,'2027-01-01 00:28:28.243951');
INSERT INTO "tickets" VALUES('122c0821b238a75e73b61cceffaad5e4','4f84bbe34d4fff69b7a6994de43fac68','safety',2,'The kettle caught fire and burnt my hand','en','2027-01-01 00:28:28.430210',NULL,NULL,'2027-01-01 00:28:28.430214',NULL,NULL);
CREATE TABLE token_usage (
	day VARCHAR(10) NOT NULL, 
	tokens BIGINT NOT NULL, 
	cost FLOAT NOT NULL, 
	PRIMARY KEY (day)
);
INSERT INTO "token_usage" VALUES('2026-12-31',320,0.01);
CREATE INDEX ix_messages_conversation_id ON messages (conversation_id);
CREATE INDEX ix_conversations_created_at ON conversations (created_at);
CREATE INDEX ix_messages_created_at ON messages (created_at);
CREATE UNIQUE INDEX ix_messages_request_key ON messages (request_key);
CREATE INDEX ix_tickets_conversation_id ON tickets (conversation_id);
CREATE UNIQUE INDEX one_open_ticket ON tickets (conversation_id) WHERE resolved_at IS NULL;
CREATE INDEX ix_drafts_status ON drafts (status);
CREATE INDEX ix_drafts_conversation_id ON drafts (conversation_id);
CREATE INDEX ix_outbox_due_at ON outbox (due_at);
CREATE INDEX ix_outbox_conversation_id ON outbox (conversation_id);
COMMIT;
