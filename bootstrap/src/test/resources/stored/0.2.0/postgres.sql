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
    last_paid_at timestamp(3) with time zone,
    CONSTRAINT accounts_balance_check CHECK ((balance >= 0))
);


--
-- Name: actions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.actions (
    id bigint NOT NULL,
    acted_at timestamp(3) with time zone NOT NULL,
    key_name character varying NOT NULL,
    kind character varying NOT NULL,
    domain_id character varying,
    iam_id character varying,
    task_key character varying,
    entry_number bigint,
    points bigint,
    reason character varying
);


--
-- Name: catalogue; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.catalogue (
    id integer NOT NULL,
    revision bigint NOT NULL,
    horizon timestamp(3) with time zone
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
    waiver_reason character varying,
    earned_at timestamp(3) with time zone,
    tally character varying
);


--
-- Name: domain_counts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.domain_counts (
    task_key character varying NOT NULL,
    counted_on date NOT NULL,
    domain_id character varying NOT NULL,
    shard integer NOT NULL,
    completions bigint NOT NULL
);


--
-- Name: endpoints; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.endpoints (
    place integer NOT NULL,
    id character varying NOT NULL,
    name character varying NOT NULL,
    domain_id character varying
);


--
-- Name: event_receipts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.event_receipts (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    event_id character varying NOT NULL,
    occurred_at timestamp(3) with time zone NOT NULL,
    stated_at timestamp(3) with time zone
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
-- Name: keyring; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.keyring (
    name character varying NOT NULL,
    material character varying NOT NULL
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
    lifetime bigint NOT NULL,
    reverses bigint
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
-- Name: pruned; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pruned (
    task_key character varying NOT NULL,
    period_start date NOT NULL,
    standing_id bigint NOT NULL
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
    evidence bytea NOT NULL,
    edition integer DEFAULT 0 NOT NULL,
    checks character varying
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
    definition character varying NOT NULL,
    zones character varying NOT NULL,
    owned_by character varying NOT NULL,
    enabled boolean NOT NULL,
    edition integer DEFAULT 0 NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    domains character varying DEFAULT '[]'::character varying NOT NULL
);


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.accounts (id, domain_id, iam_id, zones, balance, lifetime, entries, last_paid_at) FROM stdin;
258737806252485386	default	ada	Asia/Tokyo	52	56	5	\N
841634386935374303	school	grace	default	26	26	4	\N
\.


--
-- Data for Name: actions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.actions (id, acted_at, key_name, kind, domain_id, iam_id, task_key, entry_number, points, reason) FROM stdin;
1	2026-11-03 09:00:00+00	tasks-file	TASK_CREATED	\N	\N	case-view-daily	\N	10	\N
2	2026-11-03 09:00:00+00	tasks-file	TASK_CREATED	\N	\N	clip-watch	\N	20	\N
3	2026-11-03 09:00:00+00	tasks-file	TASK_CREATED	\N	\N	check-in-daily	\N	2	\N
4	2026-11-03 09:00:00+00	tasks-file	TASK_CREATED	\N	\N	quiz-weekly	\N	15	\N
5	2026-11-03 09:00:00+00	tasks-file	TASK_CREATED	\N	\N	check-in-streak	\N	50	\N
6	2026-11-03 09:00:00+00	tasks-file	TASK_CREATED	\N	\N	relay-1	\N	5	\N
7	2026-11-03 09:00:00+00	tasks-file	TASK_CREATED	\N	\N	relay-2	\N	5	\N
8	2026-11-03 09:00:00+00	tasks-file	TASK_CREATED	\N	\N	relay-course	\N	30	\N
9	2026-11-03 09:00:00+00	tasks-file	TASK_CREATED	\N	\N	bonus-daily	\N	8	\N
10	2026-11-03 09:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	course	\N	40	\N
11	2026-11-03 09:00:00+00	api-keys[0]	TASK_CREATED	school	\N	task-475e78e4	\N	4	\N
12	2026-11-03 09:00:00+00	api-keys[0]	TASK_CREATED	school	\N	task-d1c5c8b8	\N	6	\N
13	2026-11-03 09:00:10+00	api-keys[0]	POINTS_REVERSED	school	grace	\N	3	-2	By mistake
14	2026-11-06 09:00:10+00	api-keys[0]	POINTS_CHANGED	default	ada	\N	5	-4	A mug, 杯子
15	2026-11-06 09:00:10+00	api-keys[0]	TASK_WAIVED	school	grace	clip-watch	\N	20	Seen in class
\.


--
-- Data for Name: catalogue; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.catalogue (id, revision, horizon) FROM stdin;
1	1798917853033	2026-10-14 00:00:00+00
\.


--
-- Data for Name: completions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.completions (id, account_id, task_key, period_start, completed_at, points, evaluator, settings, waiver_reason, earned_at, tally) FROM stdin;
20001	841634386935374303	check-in-daily	2026-10-04	2026-10-04 09:00:00+00	2	checkin	{}	\N	2026-10-04 09:00:00+00	{"title":"Check in","time_ms":0,"asked":0,"answered":0}
20002	841634386935374303	task-d1c5c8b8	2026-01-01	2026-11-03 09:00:05+00	6	total	{"of":["task-475e78e4"],"need_seconds":5}	\N	2026-11-03 09:00:05+00	{"title":"task-d1c5c8b8","time_ms":5000,"asked":1,"answered":1}
20003	258737806252485386	check-in-daily	2026-11-04	2026-11-04 09:00:10+00	2	checkin	{}	\N	2026-11-04 09:00:10+00	{"title":"Check in","time_ms":0,"asked":0,"answered":0}
20004	258737806252485386	check-in-daily	2026-11-05	2026-11-05 09:00:10+00	2	checkin	{}	\N	2026-11-05 09:00:10+00	{"title":"Check in","time_ms":0,"asked":0,"answered":0}
20005	258737806252485386	check-in-daily	2026-11-06	2026-11-06 09:00:10+00	2	checkin	{}	\N	2026-11-06 09:00:10+00	{"title":"Check in","time_ms":0,"asked":0,"answered":0}
20006	258737806252485386	check-in-streak	1970-01-01	2026-11-06 09:00:10+00	50	streak	{"of":"check-in-daily","need_days":3}	\N	2026-11-06 09:00:10+00	{"title":"Check in three days in a row","time_ms":0,"asked":0,"answered":0}
20007	841634386935374303	clip-watch	1970-01-01	2026-11-06 09:00:10+00	20	coverage	{"max_gap_ms":6000,"duration_seconds":20.0,"need_percent":90,"max_rate":2.0}	Seen in class	2026-11-06 09:00:10+00	{"title":"Watch the clip","time_ms":0,"asked":0,"answered":0}
\.


--
-- Data for Name: domain_counts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.domain_counts (task_key, counted_on, domain_id, shard, completions) FROM stdin;
check-in-daily	2026-10-04	school	15	1
task-d1c5c8b8	2026-11-03	school	15	1
check-in-daily	2026-11-04	default	10	1
check-in-daily	2026-11-05	default	10	1
check-in-daily	2026-11-06	default	10	1
check-in-streak	2026-11-06	default	10	1
clip-watch	2026-11-06	school	15	1
\.


--
-- Data for Name: endpoints; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.endpoints (place, id, name, domain_id) FROM stdin;
0	127.0.0.1:41809#59f40b	127.0.0.1:41809#59f40b	\N
\.


--
-- Data for Name: event_receipts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.event_receipts (id, account_id, event_id, occurred_at, stated_at) FROM stdin;
60001	258737806252485386	quiz-1	2026-11-06 09:00:10+00	\N
60002	258737806252485386	quiz-2	2026-11-06 09:00:10+00	\N
\.


--
-- Data for Name: flyway_schema_history; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
1	1	schema	SQL	V1__schema.sql	-220147662	postgres	2027-01-02 19:24:12.325749	56	t
2	2	editions and endpoints	SQL	V2__editions_and_endpoints.sql	-1502035027	postgres	2027-01-02 19:24:12.395741	8	t
3	3	tasks on tasks	SQL	V3__tasks_on_tasks.sql	1408500462	postgres	2027-01-02 19:24:12.411296	1	t
4	4	checks and receipts	SQL	V4__checks_and_receipts.sql	-1915123764	postgres	2027-01-02 19:24:12.416082	3	t
5	5	domains and actions	SQL	V5__domains_and_actions.sql	-641233109	postgres	2027-01-02 19:24:12.422656	9	t
6	6	Counts by domain	JDBC	dev.baton.persistence.database.V6__Counts_by_domain	\N	postgres	2027-01-02 19:24:12.438633	2	t
7	7	fewer writes	SQL	V7__fewer_writes.sql	1244057647	postgres	2027-01-02 19:24:12.443062	1	t
8	8	retention	SQL	V8__retention.sql	493813807	postgres	2027-01-02 19:24:12.44962	3	t
9	9	bare idempotency keys	SQL	V9__bare_idempotency_keys.sql	1358026822	postgres	2027-01-02 19:24:12.456171	1	t
\.


--
-- Data for Name: keyring; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.keyring (name, material) FROM stdin;
secret:checks	7efecc05810fac5c35364d35f5049cb8240259a3215dbe4c22f530163c3ffd70
secret:receipts	-----BEGIN PRIVATE KEY-----\nMEECAQAwEwYHKoZIzj0CAQYIKoZIzj0DAQcEJzAlAgEBBCACtjk+lndT8G+glTVamCPVMlFKF3TIgDkYtvvdFnLeRQ==\n-----END PRIVATE KEY-----\n
public:aO67fzOCwKc74a3_Kpx6SzcwKo3D10kxlCRqrmJPHt0	{"alg":"ES256","use":"sig","kty":"EC","crv":"P-256","x":"hk5wYjwvq2BOVJtyD9zLr0wDovQV15c797ZuNWk0lFg","y":"t6jOpGK4cYagOxtcCPMrZkhZkzLtRGGmar4kN2NwFXk","kid":"aO67fzOCwKc74a3_Kpx6SzcwKo3D10kxlCRqrmJPHt0"}
secret:cursors	fe3b4c945fd106a44450ba6fa52ef6ab8fa5a95f597f8a80af78db91b4677db2
\.


--
-- Data for Name: ledger; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ledger (id, account_id, entry_number, entered_at, amount, reason, task_key, idempotency_key, balance, lifetime, reverses) FROM stdin;
30001	841634386935374303	1	2026-10-04 09:00:00+00	2	Check in	check-in-daily	\N	2	2	\N
30002	841634386935374303	2	2026-11-03 09:00:05+00	6	task-d1c5c8b8	task-d1c5c8b8	\N	8	8	\N
30003	841634386935374303	3	2026-11-03 09:00:10+00	-2	By mistake	\N	\N	6	6	1
30004	258737806252485386	1	2026-11-04 09:00:10+00	2	Check in	check-in-daily	\N	2	2	\N
30005	258737806252485386	2	2026-11-05 09:00:10+00	2	Check in	check-in-daily	\N	4	4	\N
30006	258737806252485386	3	2026-11-06 09:00:10+00	2	Check in	check-in-daily	\N	6	6	\N
30007	258737806252485386	4	2026-11-06 09:00:10+00	50	Check in three days in a row	check-in-streak	\N	56	56	\N
30008	258737806252485386	5	2026-11-06 09:00:10+00	-4	A mug, 杯子	\N	order-1	52	56	\N
30009	841634386935374303	4	2026-11-06 09:00:10+00	20	Watch the clip	clip-watch	\N	26	26	\N
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.outbox (id, account_id, webhook_id, endpoint, notice_type, notice_data, created_at, due_at, failures, last_error) FROM stdin;
10001	841634386935374303	msg_ee6f9ab70db755a909bdb65221441fa0	127.0.0.1:41809#59f40b	task.completed	{"domain_id":"school","iam_id":"grace","task_key":"check-in-daily","period_start":"2026-10-04","points":2,"reason":null,"tally":{"title":"Check in","time_ms":0,"asked":0,"answered":0}}	2026-10-04 09:00:00+00	2026-11-06 09:00:44.595+00	1	No answer: AnnotatedConnectException
10002	841634386935374303	msg_54cc26353e3f12367fd2a53c7fcefb3c	127.0.0.1:41809#59f40b	points.changed	{"domain_id":"school","iam_id":"grace","amount":2,"reason":"Check in","task_key":"check-in-daily","reverses":null,"balance":2,"lifetime":2,"entry":1}	2026-10-04 09:00:00+00	2026-11-06 09:00:44.835+00	1	No answer: AnnotatedConnectException
10003	841634386935374303	msg_ae8fa7f992b85acc69533acbe8199a4a	127.0.0.1:41809#59f40b	task.completed	{"domain_id":"school","iam_id":"grace","task_key":"task-d1c5c8b8","period_start":"2026-01-01","points":6,"reason":null,"tally":{"title":"task-d1c5c8b8","time_ms":5000,"asked":1,"answered":1}}	2026-11-03 09:00:05+00	2026-11-06 09:00:44.19+00	1	No answer: AnnotatedConnectException
10004	841634386935374303	msg_daef3060fe386fadabde0169a08b059b	127.0.0.1:41809#59f40b	points.changed	{"domain_id":"school","iam_id":"grace","amount":6,"reason":"task-d1c5c8b8","task_key":"task-d1c5c8b8","reverses":null,"balance":8,"lifetime":8,"entry":2}	2026-11-03 09:00:05+00	2026-11-06 09:00:44.57+00	1	No answer: AnnotatedConnectException
10005	841634386935374303	msg_902eed395d4067d8e0fe9373b5257407	127.0.0.1:41809#59f40b	points.changed	{"domain_id":"school","iam_id":"grace","amount":-2,"reason":"By mistake","task_key":null,"reverses":1,"balance":6,"lifetime":6,"entry":3}	2026-11-03 09:00:10+00	2026-11-06 09:00:44.605+00	1	No answer: AnnotatedConnectException
10006	258737806252485386	msg_ccf059581e157d814bd9fde9deeba0e3	127.0.0.1:41809#59f40b	task.completed	{"domain_id":"default","iam_id":"ada","task_key":"check-in-daily","period_start":"2026-11-04","points":2,"reason":null,"tally":{"title":"Check in","time_ms":0,"asked":0,"answered":0}}	2026-11-04 09:00:10+00	2026-11-06 09:00:44.17+00	1	No answer: AnnotatedConnectException
10007	258737806252485386	msg_1ee0f10f7e87b793e12d2f00fe382487	127.0.0.1:41809#59f40b	points.changed	{"domain_id":"default","iam_id":"ada","amount":2,"reason":"Check in","task_key":"check-in-daily","reverses":null,"balance":2,"lifetime":2,"entry":1}	2026-11-04 09:00:10+00	2026-11-06 09:00:44.55+00	1	No answer: AnnotatedConnectException
10008	258737806252485386	msg_dce253138657d576ac1e3aa72045b295	127.0.0.1:41809#59f40b	task.completed	{"domain_id":"default","iam_id":"ada","task_key":"check-in-daily","period_start":"2026-11-05","points":2,"reason":null,"tally":{"title":"Check in","time_ms":0,"asked":0,"answered":0}}	2026-11-05 09:00:10+00	2026-11-06 09:00:44.09+00	1	No answer: AnnotatedConnectException
10009	258737806252485386	msg_136226baa7324471efb5183c2e26e3a8	127.0.0.1:41809#59f40b	points.changed	{"domain_id":"default","iam_id":"ada","amount":2,"reason":"Check in","task_key":"check-in-daily","reverses":null,"balance":4,"lifetime":4,"entry":2}	2026-11-05 09:00:10+00	2026-11-06 09:00:45+00	1	No answer: AnnotatedConnectException
10010	258737806252485386	msg_2659bda2329dcedc273b270e9dbc35ef	127.0.0.1:41809#59f40b	task.completed	{"domain_id":"default","iam_id":"ada","task_key":"check-in-daily","period_start":"2026-11-06","points":2,"reason":null,"tally":{"title":"Check in","time_ms":0,"asked":0,"answered":0}}	2026-11-06 09:00:10+00	2026-11-06 09:00:44.095+00	1	No answer: AnnotatedConnectException
10011	258737806252485386	msg_ec6ab1ae3423c72888d65667346ce7c6	127.0.0.1:41809#59f40b	points.changed	{"domain_id":"default","iam_id":"ada","amount":2,"reason":"Check in","task_key":"check-in-daily","reverses":null,"balance":6,"lifetime":6,"entry":3}	2026-11-06 09:00:10+00	2026-11-06 09:00:43.24+00	1	No answer: AnnotatedConnectException
10012	258737806252485386	msg_cf83b597ed687d858f1a780c97b01e4b	127.0.0.1:41809#59f40b	task.completed	{"domain_id":"default","iam_id":"ada","task_key":"check-in-streak","period_start":"1970-01-01","points":50,"reason":null,"tally":{"title":"Check in three days in a row","time_ms":0,"asked":0,"answered":0}}	2026-11-06 09:00:10+00	2026-11-06 09:00:43.485+00	1	No answer: AnnotatedConnectException
10014	258737806252485386	msg_042680f3f326c9839ed2d0882cf8a5d0	127.0.0.1:41809#59f40b	points.changed	{"domain_id":"default","iam_id":"ada","amount":-4,"reason":"A mug, 杯子","task_key":null,"reverses":null,"balance":52,"lifetime":56,"entry":5}	2026-11-06 09:00:10+00	2026-11-06 09:00:44.19+00	1	No answer: AnnotatedConnectException
10015	841634386935374303	msg_90cebbdbb2a66ff800bc73bce0176524	127.0.0.1:41809#59f40b	task.completed	{"domain_id":"school","iam_id":"grace","task_key":"clip-watch","period_start":"1970-01-01","points":20,"reason":"Seen in class","tally":{"title":"Watch the clip","time_ms":0,"asked":0,"answered":0}}	2026-11-06 09:00:10+00	2026-11-06 09:00:44.985+00	1	No answer: AnnotatedConnectException
10016	841634386935374303	msg_b339e5ff0f928f1d92299b72b1808f6d	127.0.0.1:41809#59f40b	points.changed	{"domain_id":"school","iam_id":"grace","amount":20,"reason":"Watch the clip","task_key":"clip-watch","reverses":null,"balance":26,"lifetime":26,"entry":4}	2026-11-06 09:00:10+00	2026-11-06 09:00:44.15+00	1	No answer: AnnotatedConnectException
10013	258737806252485386	msg_cd00d3ef41bc32445fbdaeaaad025382	127.0.0.1:41809#59f40b	points.changed	{"domain_id":"default","iam_id":"ada","amount":50,"reason":"Check in three days in a row","task_key":"check-in-streak","reverses":null,"balance":56,"lifetime":56,"entry":4}	2026-11-06 09:00:10+00	2026-11-06 09:00:43.865+00	1	No answer: AnnotatedConnectException
\.


--
-- Data for Name: pruned; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pruned (task_key, period_start, standing_id) FROM stdin;
bonus-daily	2026-10-04	40003
check-in-daily	2026-10-04	40001
\.


--
-- Data for Name: shared_secret; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.shared_secret (id, secret) FROM stdin;
1	a7f48b00d0e35ec6d9605d45e7a85baab7e14dfc7f56aa7f87445190de1db986
\.


--
-- Data for Name: standings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.standings (id, account_id, task_key, period_start, begun_at, evidence, edition, checks) FROM stdin;
40001	841634386935374303	check-in-daily	2026-10-04	2026-10-04 09:00:00+00	\\x03020e70726573656e74020002	0	\N
40002	841634386935374303	check-in-streak	1970-01-01	2026-10-04 09:00:00+00	\\x0302086461797302f4c30202	0	\N
40004	841634386935374303	task-475e78e4	1970-01-01	2026-11-03 09:00:01+00	\\x03040002808a988ab468a09c010c636173652d3102808a988ab468a09c01	0	{"every_ms":5000,"floor":0,"checks":[{"point":1220,"asked":1793696402000,"expires":1793696462000,"answered":1793696403000},{"point":6604,"asked":1793696407000,"expires":1793696467000,"answered":1793696408000}]}
40005	841634386935374303	task-d1c5c8b8	2026-01-01	2026-11-03 09:00:01+00	\\x03020002808a988ab468a09c01	0	\N
40006	258737806252485386	check-in-daily	2026-11-04	2026-11-04 09:00:10+00	\\x03020e70726573656e74020002	0	\N
40008	258737806252485386	bonus-daily	2026-11-04	2026-11-04 09:00:10+00	\\x030212636f6d706c6574656402fce3d9d091ef82852002	0	\N
40009	258737806252485386	check-in-daily	2026-11-05	2026-11-05 09:00:10+00	\\x03020e70726573656e74020002	0	\N
40010	258737806252485386	bonus-daily	2026-11-05	2026-11-05 09:00:10+00	\\x030212636f6d706c6574656402fce3d9d091ef82852002	0	\N
40011	258737806252485386	check-in-daily	2026-11-06	2026-11-06 09:00:10+00	\\x03020e70726573656e74020002	0	\N
40012	258737806252485386	bonus-daily	2026-11-06	2026-11-06 09:00:10+00	\\x030212636f6d706c6574656402fce3d9d091ef82852002	0	\N
40007	258737806252485386	check-in-streak	1970-01-01	2026-11-04 09:00:10+00	\\x0302086461797302b2c40206	0	\N
40013	258737806252485386	quiz-weekly	2026-11-02	2026-11-06 09:00:10+00	\\x0302087365656e048ec6e880e7e595b20902aaa18b9fb1b2f8a42602	0	\N
40014	841634386935374303	clip-watch	1970-01-01	2026-11-06 09:00:10+00	\\x0300	0	\N
40015	258737806252485386	clip-watch	1970-01-01	2026-11-06 09:00:15+00	\\x03040002a0f6b181b668904e0c706c6179656402a01f904e	0	\N
40016	258737806252485386	course	2026-11-01	2026-11-06 09:00:27+00	\\x03020002b0c4b281b668c0bb01	0	\N
\.


--
-- Data for Name: stays; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stays (id, account_id, task_key, period_start, case_id, starts_at, ends_at) FROM stdin;
50001	841634386935374303	task-475e78e4	1970-01-01	case-1	2026-11-03 09:00:00+00	2026-11-03 09:00:01+00
50002	841634386935374303	task-475e78e4	1970-01-01	case-1	2026-11-03 09:00:01+00	2026-11-03 09:00:02+00
50003	841634386935374303	task-475e78e4	1970-01-01	case-1	2026-11-03 09:00:02+00	2026-11-03 09:00:03+00
50004	841634386935374303	task-475e78e4	1970-01-01	case-1	2026-11-03 09:00:03+00	2026-11-03 09:00:04+00
50005	841634386935374303	task-475e78e4	1970-01-01	case-1	2026-11-03 09:00:04+00	2026-11-03 09:00:05+00
50006	841634386935374303	task-475e78e4	1970-01-01	case-1	2026-11-03 09:00:05+00	2026-11-03 09:00:06+00
50007	841634386935374303	task-475e78e4	1970-01-01	case-1	2026-11-03 09:00:06+00	2026-11-03 09:00:07+00
50008	841634386935374303	task-475e78e4	1970-01-01	case-1	2026-11-03 09:00:07+00	2026-11-03 09:00:08+00
50009	841634386935374303	task-475e78e4	1970-01-01	case-1	2026-11-03 09:00:08+00	2026-11-03 09:00:09+00
50010	841634386935374303	task-475e78e4	1970-01-01	case-1	2026-11-03 09:00:09+00	2026-11-03 09:00:10+00
50011	258737806252485386	clip-watch	1970-01-01	relay-clip	2026-11-06 09:00:10+00	2026-11-06 09:00:15+00
50012	258737806252485386	course	2026-11-01	case-1	2026-11-06 09:00:15+00	2026-11-06 09:00:27+00
\.


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tasks (task_key, definition, zones, owned_by, enabled, edition, revision, domains) FROM stdin;
case-view-daily	{"format":2,"title":"Read a case for 30 seconds","evaluator":"dwell","period":"DAILY","points":10,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":1,"meta":"{\\"section\\":\\"case\\"}","check_every_seconds":null,"check_window_seconds":null,"settings":{"need_seconds":30},"defaults":{"max_gap_ms":15000}}	default	FILE	t	0	1798917852882	[]
clip-watch	{"format":2,"title":"Watch the clip","evaluator":"coverage","period":"ONCE","points":20,"opens_at":null,"closes_at":null,"cases":["relay-clip"],"requires":[],"exclusive":null,"position":2,"meta":"{\\"section\\":\\"clip\\"}","check_every_seconds":null,"check_window_seconds":null,"settings":{"max_gap_ms":6000,"duration_seconds":20.0,"need_percent":90},"defaults":{"max_rate":2.0}}	default	FILE	t	0	1798917852882	[]
check-in-daily	{"format":2,"title":"Check in","evaluator":"checkin","period":"DAILY","points":2,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":3,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	FILE	t	0	1798917852882	[]
quiz-weekly	{"format":2,"title":"Pass three different quizzes","evaluator":"count","period":"WEEKLY","points":15,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":4,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"event":"quiz.passed","need_count":3,"distinct":true},"defaults":{}}	default	FILE	t	0	1798917852882	[]
check-in-streak	{"format":2,"title":"Check in three days in a row","evaluator":"streak","period":"ONCE","points":50,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":5,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"of":"check-in-daily","need_days":3},"defaults":{}}	default	FILE	t	0	1798917852882	[]
relay-1	{"format":2,"title":"Lesson 1: the handover","evaluator":"dwell","period":"ONCE","points":5,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":6,"meta":"{\\"section\\":\\"course\\"}","check_every_seconds":null,"check_window_seconds":null,"settings":{"need_seconds":10},"defaults":{"max_gap_ms":15000}}	default	FILE	t	0	1798917852882	[]
relay-2	{"format":2,"title":"Lesson 2: the anchor leg","evaluator":"dwell","period":"ONCE","points":5,"opens_at":null,"closes_at":null,"cases":[],"requires":["relay-1"],"exclusive":null,"position":7,"meta":"{\\"section\\":\\"course\\"}","check_every_seconds":10,"check_window_seconds":60,"settings":{"need_seconds":10},"defaults":{"max_gap_ms":15000}}	default	FILE	t	0	1798917852882	[]
relay-course	{"format":2,"title":"Finish the course","evaluator":"all","period":"ONCE","points":30,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":8,"meta":"{\\"section\\":\\"course\\"}","check_every_seconds":null,"check_window_seconds":null,"settings":{"of":["relay-1","relay-2"]},"defaults":{}}	default	FILE	t	0	1798917852882	[]
bonus-daily	{"format":2,"title":"Daily bonus: read and check in","evaluator":"all","period":"DAILY","points":8,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":9,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"of":["case-view-daily","check-in-daily"]},"defaults":{}}	default	FILE	t	0	1798917852882	[]
course	{"format":2,"title":"course","evaluator":"dwell","period":"MONTHLY","points":40,"opens_at":null,"closes_at":1893456000000,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"need_seconds":30},"defaults":{"max_gap_ms":15000}}	user	API	t	0	1798917852913	[]
task-475e78e4	{"format":2,"title":"task-475e78e4","evaluator":"visits","period":"ONCE","points":4,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":"desk","position":null,"meta":null,"check_every_seconds":5,"check_window_seconds":60,"settings":{"need_count":2,"need_seconds":9},"defaults":{"max_gap_ms":15000}}	default	API	t	0	1798917853018	["school"]
task-d1c5c8b8	{"format":2,"title":"task-d1c5c8b8","evaluator":"total","period":"YEARLY","points":6,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"of":["task-475e78e4"],"need_seconds":5},"defaults":{}}	default	API	t	0	1798917853033	["school"]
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
-- Name: actions actions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_pkey PRIMARY KEY (id);


--
-- Name: catalogue catalogue_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.catalogue
    ADD CONSTRAINT catalogue_pkey PRIMARY KEY (id);


--
-- Name: completions completions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.completions
    ADD CONSTRAINT completions_pkey PRIMARY KEY (id);


--
-- Name: domain_counts domain_counts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.domain_counts
    ADD CONSTRAINT domain_counts_pkey PRIMARY KEY (task_key, counted_on, domain_id, shard);


--
-- Name: endpoints endpoints_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (place);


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
-- Name: keyring keyring_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.keyring
    ADD CONSTRAINT keyring_pkey PRIMARY KEY (name);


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
-- Name: pruned pruned_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pruned
    ADD CONSTRAINT pruned_pkey PRIMARY KEY (task_key);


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
-- Name: accounts_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX accounts_by_user ON public.accounts USING btree (iam_id);


--
-- Name: actions_by_domain; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX actions_by_domain ON public.actions USING btree (domain_id, acted_at DESC, id DESC);


--
-- Name: actions_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX actions_by_time ON public.actions USING btree (acted_at DESC, id DESC);


--
-- Name: actions_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX actions_by_user ON public.actions USING btree (iam_id, acted_at DESC, id DESC);


--
-- Name: completions_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX completions_by_time ON public.completions USING btree (completed_at, id);


--
-- Name: completions_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX completions_by_user ON public.completions USING btree (account_id, completed_at DESC, id DESC);


--
-- Name: event_receipts_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX event_receipts_by_time ON public.event_receipts USING btree (stated_at);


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
-- Name: standings_by_task; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX standings_by_task ON public.standings USING btree (task_key, period_start, id);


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
-- Name: tasks_by_revision; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_by_revision ON public.tasks USING btree (revision);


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


