--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: accounts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.accounts (
    id bigint NOT NULL,
    domain_id character varying NOT NULL,
    iam_id character varying NOT NULL,
    zones character varying NOT NULL,
    balance bigint NOT NULL,
    lifetime bigint NOT NULL,
    entries bigint NOT NULL,
    CONSTRAINT accounts_balance_check CHECK ((balance >= 0))
);


--
-- Name: completions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.completions (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    task_key character varying NOT NULL,
    period_start date NOT NULL,
    completed_at timestamp(3) with time zone NOT NULL,
    points bigint NOT NULL,
    evaluator character varying NOT NULL,
    settings character varying NOT NULL,
    waiver_reason character varying
);


--
-- Name: daily_counts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.daily_counts (
    id bigint NOT NULL,
    task_key character varying NOT NULL,
    counted_on date NOT NULL,
    shard integer NOT NULL,
    completions bigint NOT NULL
);


--
-- Name: event_receipts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.event_receipts (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    event_id character varying NOT NULL,
    occurred_at timestamp(3) with time zone NOT NULL
);


--
-- Name: flyway_schema_history; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);


--
-- Name: ledger; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ledger (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    entry_number bigint NOT NULL,
    entered_at timestamp(3) with time zone NOT NULL,
    amount bigint NOT NULL,
    reason character varying NOT NULL,
    task_key character varying,
    idempotency_key character varying,
    balance bigint NOT NULL,
    lifetime bigint NOT NULL
);


--
-- Name: outbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.outbox (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    webhook_id character varying NOT NULL,
    endpoint character varying NOT NULL,
    notice_type character varying NOT NULL,
    notice_data character varying NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    due_at timestamp(3) with time zone,
    failures integer NOT NULL,
    last_error character varying
);


--
-- Name: row_ids; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.row_ids
    START WITH 1
    INCREMENT BY 10000
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: shared_secret; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.shared_secret (
    id integer NOT NULL,
    secret character varying NOT NULL
);


--
-- Name: standings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.standings (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    task_key character varying NOT NULL,
    period_start date NOT NULL,
    begun_at timestamp(3) with time zone NOT NULL,
    evidence bytea NOT NULL
);


--
-- Name: stays; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.stays (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    task_key character varying NOT NULL,
    period_start date NOT NULL,
    case_id character varying NOT NULL,
    starts_at timestamp(3) with time zone NOT NULL,
    ends_at timestamp(3) with time zone NOT NULL
);


--
-- Name: tasks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tasks (
    task_key character varying NOT NULL,
    version bigint NOT NULL,
    definition character varying NOT NULL,
    zones character varying NOT NULL,
    owned_by character varying NOT NULL,
    listens_to character varying NOT NULL,
    enabled boolean NOT NULL,
    opens_at timestamp(3) with time zone NOT NULL,
    closes_at timestamp(3) with time zone NOT NULL
);


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.accounts (id, domain_id, iam_id, zones, balance, lifetime, entries) FROM stdin;
3996996171921623402	default	ada	Asia/Tokyo	52	56	5
-7438387909400358971	school	grace	default	20	20	1
\.


--
-- Data for Name: completions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.completions (id, account_id, task_key, period_start, completed_at, points, evaluator, settings, waiver_reason) FROM stdin;
10001	3996996171921623402	check-in-daily	2026-11-04	2026-11-04 09:00:00+00	2	checkin	{}	\N
10002	3996996171921623402	check-in-daily	2026-11-05	2026-11-05 09:00:00+00	2	checkin	{}	\N
10003	3996996171921623402	check-in-daily	2026-11-06	2026-11-06 09:00:00+00	2	checkin	{}	\N
10004	3996996171921623402	check-in-streak	1970-01-01	2026-11-06 09:00:00+00	50	streak	{"of":"check-in-daily","need_days":3}	\N
10005	-7438387909400358971	clip-watch	1970-01-01	2026-11-06 09:00:00+00	20	coverage	{"max_gap_ms":6000,"duration_seconds":20.0,"need_percent":90,"max_rate":2.0}	Seen in class
\.


--
-- Data for Name: daily_counts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.daily_counts (id, task_key, counted_on, shard, completions) FROM stdin;
40001	check-in-daily	2026-11-04	10	1
40002	check-in-daily	2026-11-05	10	1
40003	check-in-daily	2026-11-06	10	1
40004	check-in-streak	2026-11-06	10	1
40005	clip-watch	2026-11-06	5	1
\.


--
-- Data for Name: event_receipts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.event_receipts (id, account_id, event_id, occurred_at) FROM stdin;
50001	3996996171921623402	quiz-1	2026-11-06 09:00:00+00
50002	3996996171921623402	quiz-2	2026-11-06 09:00:00+00
\.


--
-- Data for Name: flyway_schema_history; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
1	1	schema	SQL	V1__schema.sql	-220147662	postgres	2027-01-02 09:49:58.376043	122	t
\.


--
-- Data for Name: ledger; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ledger (id, account_id, entry_number, entered_at, amount, reason, task_key, idempotency_key, balance, lifetime) FROM stdin;
30001	3996996171921623402	1	2026-11-04 09:00:00+00	2	Check in	check-in-daily	\N	2	2
30002	3996996171921623402	2	2026-11-05 09:00:00+00	2	Check in	check-in-daily	\N	4	4
30003	3996996171921623402	3	2026-11-06 09:00:00+00	2	Check in	check-in-daily	\N	6	6
30004	3996996171921623402	4	2026-11-06 09:00:00+00	50	Check in three days in a row	check-in-streak	\N	56	56
30005	3996996171921623402	5	2026-11-06 09:00:00+00	-4	A mug, 杯子	\N	order-1	52	56
30006	-7438387909400358971	1	2026-11-06 09:00:00+00	20	Watch the clip	clip-watch	\N	20	20
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.outbox (id, account_id, webhook_id, endpoint, notice_type, notice_data, created_at, due_at, failures, last_error) FROM stdin;
20001	3996996171921623402	msg_6a72489457dc0017b8cb934ee242db28	127.0.0.1:41719#f566e7	task.completed	{"completed_at":1793782800000,"domain_id":"default","iam_id":"ada","period_start":"2026-11-04","points":2,"task_key":"check-in-daily","waived":false}	2026-11-04 09:00:00+00	2026-11-06 09:00:34.3+00	1	No answer: ConnectException
20002	3996996171921623402	msg_a4200524e0580b5f77ecdf6b0260f597	127.0.0.1:41719#f566e7	points.changed	{"amount":2,"balance":2,"domain_id":"default","entry":1,"iam_id":"ada","lifetime":2,"reason":"Check in","task_key":"check-in-daily"}	2026-11-04 09:00:00+00	2026-11-06 09:00:33.86+00	1	No answer: ConnectException
20003	3996996171921623402	msg_c6e130f523c154ef8bbcf22e566a1361	127.0.0.1:41719#f566e7	task.completed	{"completed_at":1793869200000,"domain_id":"default","iam_id":"ada","period_start":"2026-11-05","points":2,"task_key":"check-in-daily","waived":false}	2026-11-05 09:00:00+00	2026-11-06 09:00:33.355+00	1	No answer: ConnectException
20004	3996996171921623402	msg_8c03244fa40bd5fa4c23d03927c98c2d	127.0.0.1:41719#f566e7	points.changed	{"amount":2,"balance":4,"domain_id":"default","entry":2,"iam_id":"ada","lifetime":4,"reason":"Check in","task_key":"check-in-daily"}	2026-11-05 09:00:00+00	2026-11-06 09:00:33.985+00	1	No answer: ConnectException
20005	3996996171921623402	msg_ed33ed527140628d2d293b0584c536c5	127.0.0.1:41719#f566e7	task.completed	{"completed_at":1793955600000,"domain_id":"default","iam_id":"ada","period_start":"2026-11-06","points":2,"task_key":"check-in-daily","waived":false}	2026-11-06 09:00:00+00	2026-11-06 09:00:34.72+00	1	No answer: ConnectException
20006	3996996171921623402	msg_d19b4cedeb99bc59ec8ee5af32febded	127.0.0.1:41719#f566e7	task.completed	{"completed_at":1793955600000,"domain_id":"default","iam_id":"ada","period_start":"1970-01-01","points":50,"task_key":"check-in-streak","waived":false}	2026-11-06 09:00:00+00	2026-11-06 09:00:33.945+00	1	No answer: ConnectException
20007	3996996171921623402	msg_3d5da585b1aefd691ebdc7594e4deded	127.0.0.1:41719#f566e7	points.changed	{"amount":2,"balance":6,"domain_id":"default","entry":3,"iam_id":"ada","lifetime":6,"reason":"Check in","task_key":"check-in-daily"}	2026-11-06 09:00:00+00	2026-11-06 09:00:33.505+00	1	No answer: ConnectException
20008	3996996171921623402	msg_fe71f67664c2910bb50dce930e0f6e3b	127.0.0.1:41719#f566e7	points.changed	{"amount":50,"balance":56,"domain_id":"default","entry":4,"iam_id":"ada","lifetime":56,"reason":"Check in three days in a row","task_key":"check-in-streak"}	2026-11-06 09:00:00+00	2026-11-06 09:00:34.8+00	1	No answer: ConnectException
20009	3996996171921623402	msg_5bf3c02aad26d50466880327d206b061	127.0.0.1:41719#f566e7	points.changed	{"amount":-4,"balance":52,"domain_id":"default","entry":5,"iam_id":"ada","lifetime":56,"reason":"A mug, 杯子"}	2026-11-06 09:00:00+00	2026-11-06 09:00:34.485+00	1	No answer: ConnectException
20010	-7438387909400358971	msg_db257f5ae09f3c48bdb57468a5e4a803	127.0.0.1:41719#f566e7	task.completed	{"completed_at":1793955600000,"domain_id":"school","iam_id":"grace","period_start":"1970-01-01","points":20,"reason":"Seen in class","task_key":"clip-watch","waived":true}	2026-11-06 09:00:00+00	2026-11-06 09:00:34.67+00	1	No answer: ConnectException
20011	-7438387909400358971	msg_2ff82112bf7a4e83f0b41502875114a8	127.0.0.1:41719#f566e7	points.changed	{"amount":20,"balance":20,"domain_id":"school","entry":1,"iam_id":"grace","lifetime":20,"reason":"Watch the clip","task_key":"clip-watch"}	2026-11-06 09:00:00+00	2026-11-06 09:00:34.215+00	1	No answer: ConnectException
\.


--
-- Data for Name: shared_secret; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.shared_secret (id, secret) FROM stdin;
1	ab055bf74bb94dfc56febe356f5daac70d425d6ba87ad365818645eecb527f1b
\.


--
-- Data for Name: standings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.standings (id, account_id, task_key, period_start, begun_at, evidence) FROM stdin;
1	3996996171921623402	check-in-daily	2026-11-04	2026-11-04 09:00:00+00	\\x020e70726573656e74020002
3	3996996171921623402	check-in-daily	2026-11-05	2026-11-05 09:00:00+00	\\x020e70726573656e74020002
4	3996996171921623402	check-in-daily	2026-11-06	2026-11-06 09:00:00+00	\\x020e70726573656e74020002
2	3996996171921623402	check-in-streak	1970-01-01	2026-11-04 09:00:00+00	\\x02086461797302b2c40206
5	3996996171921623402	quiz-weekly	2026-11-02	2026-11-06 09:00:00+00	\\x02087365656e048ec6e880e7e595b20902aaa18b9fb1b2f8a42602
6	-7438387909400358971	clip-watch	1970-01-01	2026-11-06 09:00:00+00	\\x00
7	3996996171921623402	clip-watch	1970-01-01	2026-11-06 09:00:05+00	\\x04000280dab081b668904e0c706c6179656402a01f904e
8	3996996171921623402	course	2026-11-01	2026-11-06 09:00:17+00	\\x02000290a8b181b668c0bb01
\.


--
-- Data for Name: stays; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stays (id, account_id, task_key, period_start, case_id, starts_at, ends_at) FROM stdin;
60001	3996996171921623402	clip-watch	1970-01-01	relay-clip	2026-11-06 09:00:00+00	2026-11-06 09:00:05+00
60002	3996996171921623402	course	2026-11-01	case-1	2026-11-06 09:00:05+00	2026-11-06 09:00:17+00
\.


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tasks (task_key, version, definition, zones, owned_by, listens_to, enabled, opens_at, closes_at) FROM stdin;
case-view-daily	0	{"task_key":"case-view-daily","title":"Read a case for 30 seconds","evaluator":"dwell","period":"DAILY","points":10,"max_gap_ms":15000,"need_seconds":30,"enabled":true}	default	FILE	BEAT:	t	1970-01-01 00:00:00+00	9999-12-31 00:00:00+00
check-in-daily	0	{"task_key":"check-in-daily","title":"Check in","evaluator":"checkin","period":"DAILY","points":2,"enabled":true}	default	FILE	CHECK_IN:	t	1970-01-01 00:00:00+00	9999-12-31 00:00:00+00
check-in-streak	0	{"task_key":"check-in-streak","title":"Check in three days in a row","evaluator":"streak","period":"ONCE","points":50,"of":"check-in-daily","need_days":3,"enabled":true}	default	FILE	COMPLETION:check-in-daily	t	1970-01-01 00:00:00+00	9999-12-31 00:00:00+00
clip-watch	0	{"task_key":"clip-watch","title":"Watch the clip","evaluator":"coverage","period":"ONCE","points":20,"max_gap_ms":6000,"duration_seconds":20.0,"need_percent":90,"max_rate":2.0,"cases":["relay-clip"],"enabled":true}	default	FILE	BEAT:	t	1970-01-01 00:00:00+00	9999-12-31 00:00:00+00
quiz-weekly	0	{"task_key":"quiz-weekly","title":"Pass three different quizzes","evaluator":"count","period":"WEEKLY","points":15,"event":"quiz.passed","need_count":3,"distinct":true,"enabled":true}	default	FILE	EVENT:quiz.passed	t	1970-01-01 00:00:00+00	9999-12-31 00:00:00+00
course	0	{"task_key":"course","title":"course","evaluator":"dwell","period":"MONTHLY","points":40,"max_gap_ms":15000,"need_seconds":30,"zone":"user","closes_at":1893456000000,"enabled":true}	user	API	BEAT:	t	1970-01-01 00:00:00+00	2030-01-01 00:00:00+00
\.


--
-- Name: row_ids; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.row_ids', 60001, true);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);


--
-- Name: completions completions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.completions
    ADD CONSTRAINT completions_pkey PRIMARY KEY (id);


--
-- Name: daily_counts daily_counts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.daily_counts
    ADD CONSTRAINT daily_counts_pkey PRIMARY KEY (id);


--
-- Name: event_receipts event_receipts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.event_receipts
    ADD CONSTRAINT event_receipts_pkey PRIMARY KEY (id);


--
-- Name: flyway_schema_history flyway_schema_history_pk; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);


--
-- Name: ledger ledger_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (id);


--
-- Name: accounts one_account_per_user; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT one_account_per_user UNIQUE (domain_id, iam_id);


--
-- Name: completions one_completion_per_slot; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.completions
    ADD CONSTRAINT one_completion_per_slot UNIQUE (account_id, period_start, task_key);


--
-- Name: daily_counts one_count_per_shard; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.daily_counts
    ADD CONSTRAINT one_count_per_shard UNIQUE (task_key, counted_on, shard);


--
-- Name: ledger one_entry_per_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT one_entry_per_key UNIQUE (account_id, idempotency_key);


--
-- Name: event_receipts one_receipt_per_event; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.event_receipts
    ADD CONSTRAINT one_receipt_per_event UNIQUE (account_id, event_id);


--
-- Name: standings one_standing_per_slot; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT one_standing_per_slot UNIQUE (account_id, period_start, task_key);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);


--
-- Name: outbox outbox_webhook_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_webhook_id_key UNIQUE (webhook_id);


--
-- Name: shared_secret shared_secret_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.shared_secret
    ADD CONSTRAINT shared_secret_pkey PRIMARY KEY (id);


--
-- Name: standings standings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (id);


--
-- Name: stays stays_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stays
    ADD CONSTRAINT stays_pkey PRIMARY KEY (id);


--
-- Name: tasks tasks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (task_key);


--
-- Name: completions_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX completions_by_time ON public.completions USING btree (completed_at, id);


--
-- Name: completions_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX completions_by_user ON public.completions USING btree (account_id, completed_at DESC, id DESC);


--
-- Name: daily_counts_by_shard; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX daily_counts_by_shard ON public.daily_counts USING btree (counted_on, shard, task_key);


--
-- Name: flyway_schema_history_s_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);


--
-- Name: ledger_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ledger_by_time ON public.ledger USING btree (entered_at, id);


--
-- Name: ledger_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX ledger_by_user ON public.ledger USING btree (account_id, entry_number DESC);


--
-- Name: outbox_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX outbox_by_age ON public.outbox USING btree (endpoint, created_at);


--
-- Name: outbox_by_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX outbox_by_due ON public.outbox USING btree (endpoint, due_at);


--
-- Name: outbox_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX outbox_by_user ON public.outbox USING btree (account_id);


--
-- Name: standings_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX standings_by_user ON public.standings USING btree (account_id, begun_at DESC, id DESC);


--
-- Name: stays_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX stays_by_time ON public.stays USING btree (starts_at, id);


--
-- Name: stays_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX stays_by_user ON public.stays USING btree (account_id, starts_at DESC, id DESC);


--
-- Name: tasks_by_trigger; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_by_trigger ON public.tasks USING btree (listens_to);


--
-- Name: completions completions_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.completions
    ADD CONSTRAINT completions_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: event_receipts event_receipts_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.event_receipts
    ADD CONSTRAINT event_receipts_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: ledger ledger_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: outbox outbox_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: standings standings_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- Name: stays stays_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stays
    ADD CONSTRAINT stays_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


