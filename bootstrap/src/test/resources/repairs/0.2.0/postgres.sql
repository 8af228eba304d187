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
-2577184120247827845	default	ada	default	0	0	0	\N
-5004420515594158152	default	bob	default	0	0	0	\N
-7143161197946933089	default	cyd	default	0	0	0	\N
-3026899293303117999	default	dee	default	100	100	1	\N
-1199330569359756494	default	eve	default	0	0	0	\N
3362808929495930582	default	fay	default	0	0	0	\N
-3409094915636155120	default	gus	default	0	0	0	\N
-5592620874224250965	default	hal	default	0	0	0	\N
7271245780561447375	acme	max	default	10	10	1	\N
1885352338299639328	acme	ned	default	0	0	0	\N
-4182265202481912375	default	kim	default	0	0	2	\N
-8293148992188775759	default	ivy	default	10	10	1	\N
-5076262937220237054	default	jan	default	100	100	1	\N
-8155915045812167041	default	lee	default	1	1	1	\N
\.


--
-- Data for Name: actions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.actions (id, acted_at, key_name, kind, domain_id, iam_id, task_key, entry_number, points, reason) FROM stdin;
1	2029-03-01 00:00:00+00	tasks-file	TASK_CREATED	\N	\N	retired	\N	0	\N
2	2029-03-01 00:00:00+00	tasks-file	TASK_CREATED	\N	\N	after-retired	\N	0	\N
3	2029-03-01 00:00:00+00	tasks-file	TASK_CREATED	\N	\N	induction	\N	0	\N
4	2029-03-01 00:00:00+00	tasks-file	TASK_CREATED	\N	\N	refresher	\N	0	\N
5	2029-03-01 00:00:00+00	tasks-file	TASK_CREATED	\N	\N	certification	\N	100	\N
6	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	lesson-1	\N	0	\N
7	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	lesson-2	\N	0	\N
8	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	lesson-3	\N	0	\N
9	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	lesson-4	\N	0	\N
10	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	class-1	\N	0	\N
11	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	class-2	\N	0	\N
12	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	class-3	\N	0	\N
13	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	course	\N	100	\N
14	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	class-course	\N	100	\N
15	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	library	\N	10	\N
16	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	unused	\N	10	\N
17	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	hours	\N	100	\N
18	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	briefing	\N	10	\N
19	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	briefing-course	\N	100	\N
20	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	annual	\N	10	\N
21	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	daily	\N	10	\N
22	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	closed	\N	10	\N
23	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	quiz	\N	10	\N
24	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	exam	\N	10	\N
25	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	bonus	\N	100	\N
26	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	shanghai	\N	1	\N
27	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	withdrawn	\N	10	\N
28	2029-03-01 00:00:00+00	api-keys[0]	TASK_CREATED	acme	\N	resold	\N	0	\N
29	2029-03-10 15:00:00+00	api-keys[0]	POINTS_REVERSED	default	kim	\N	2	-100	Awarded in error
30	2029-03-10 15:00:00+00	api-keys[0]	TASK_WAIVED	default	jan	class-1	\N	0	Taken in class
31	2029-03-11 08:00:00+00	api-keys[0]	TASK_WAIVED	default	jan	class-2	\N	0	Taken in class
32	2029-03-11 12:00:00+00	api-keys[0]	TASK_EDITED	\N	\N	course	\N	100	\N
33	2029-03-11 12:00:00+00	api-keys[0]	TASK_CREATED	\N	\N	late-course	\N	100	\N
34	2029-03-11 12:00:00+00	api-keys[0]	TASK_EDITED	\N	\N	briefing	\N	10	\N
35	2029-03-11 12:00:00+00	api-keys[0]	TASK_EDITED	\N	\N	annual	\N	10	\N
36	2029-03-11 12:00:00+00	api-keys[0]	TASK_EDITED	\N	\N	daily	\N	10	\N
37	2029-03-11 12:00:00+00	api-keys[0]	TASK_EDITED	\N	\N	exam	\N	10	\N
38	2029-03-11 12:00:00+00	api-keys[0]	TASK_EDITED	globex	\N	withdrawn	\N	10	\N
39	2029-03-11 12:00:00+00	api-keys[0]	TASK_EDITED	acme	\N	resold	\N	0	Sold to globex
40	2029-05-01 12:00:00+00	api-keys[0]	TASK_EDITED	\N	\N	closed	\N	10	\N
41	2030-01-05 12:00:00+00	api-keys[0]	TASK_EDITED	\N	\N	hours	\N	100	\N
\.


--
-- Data for Name: catalogue; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.catalogue (id, revision, horizon) FROM stdin;
1	1799309108414	\N
\.


--
-- Data for Name: completions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.completions (id, account_id, task_key, period_start, completed_at, points, evaluator, settings, waiver_reason, earned_at, tally) FROM stdin;
10001	-2577184120247827845	lesson-1	1970-01-01	2029-03-10 08:01:00+00	0	checkin	{}	\N	2029-03-10 08:01:00+00	{"title":"lesson-1","time_ms":0,"asked":0,"answered":0}
10002	-5004420515594158152	lesson-1	1970-01-01	2029-03-10 08:01:00+00	0	checkin	{}	\N	2029-03-10 08:01:00+00	{"title":"lesson-1","time_ms":0,"asked":0,"answered":0}
10003	-7143161197946933089	lesson-1	1970-01-01	2029-03-10 08:01:00+00	0	checkin	{}	\N	2029-03-10 08:01:00+00	{"title":"lesson-1","time_ms":0,"asked":0,"answered":0}
10004	-3026899293303117999	lesson-1	1970-01-01	2029-03-10 08:01:00+00	0	checkin	{}	\N	2029-03-10 08:01:00+00	{"title":"lesson-1","time_ms":0,"asked":0,"answered":0}
10005	-5004420515594158152	lesson-2	1970-01-01	2029-03-10 08:02:00+00	0	checkin	{}	\N	2029-03-10 08:02:00+00	{"title":"lesson-2","time_ms":0,"asked":0,"answered":0}
10006	-7143161197946933089	lesson-2	1970-01-01	2029-03-10 08:02:00+00	0	checkin	{}	\N	2029-03-10 08:02:00+00	{"title":"lesson-2","time_ms":0,"asked":0,"answered":0}
10007	-3026899293303117999	lesson-2	1970-01-01	2029-03-10 08:02:00+00	0	checkin	{}	\N	2029-03-10 08:02:00+00	{"title":"lesson-2","time_ms":0,"asked":0,"answered":0}
10008	-7143161197946933089	lesson-3	1970-01-01	2029-03-10 08:03:00+00	0	checkin	{}	\N	2029-03-10 08:03:00+00	{"title":"lesson-3","time_ms":0,"asked":0,"answered":0}
10009	-3026899293303117999	lesson-3	1970-01-01	2029-03-10 08:03:00+00	0	checkin	{}	\N	2029-03-10 08:03:00+00	{"title":"lesson-3","time_ms":0,"asked":0,"answered":0}
10010	-3026899293303117999	lesson-4	1970-01-01	2029-03-10 08:04:00+00	0	checkin	{}	\N	2029-03-10 08:04:00+00	{"title":"lesson-4","time_ms":0,"asked":0,"answered":0}
10011	-3026899293303117999	course	1970-01-01	2029-03-10 08:04:00+00	100	all	{"of":["lesson-1","lesson-2","lesson-3","lesson-4"]}	\N	2029-03-10 08:04:00+00	{"title":"course","time_ms":0,"asked":0,"answered":0}
10012	7271245780561447375	withdrawn	1970-01-01	2029-03-10 14:10:00+00	10	dwell	{"max_gap_ms":600000,"need_seconds":600}	\N	2029-03-10 14:09:59.999+00	{"title":"withdrawn","time_ms":600000,"asked":0,"answered":0}
10013	-4182265202481912375	bonus	1970-01-01	2029-03-10 15:00:00+00	100	checkin	{}	\N	2029-03-10 15:00:00+00	{"title":"bonus","time_ms":0,"asked":0,"answered":0}
10014	-8293148992188775759	quiz	1970-01-01	2029-03-10 15:00:00+00	10	count	{"event":"quiz.passed","need_count":1,"distinct":false}	\N	2029-03-02 10:00:00+00	{"title":"quiz","time_ms":0,"asked":0,"answered":0}
10015	-5076262937220237054	class-1	1970-01-01	2029-03-10 15:00:00+00	0	checkin	{}	Taken in class	2029-03-03 10:00:00+00	{"title":"class-1","time_ms":0,"asked":0,"answered":0}
10016	-5076262937220237054	class-3	1970-01-01	2029-03-10 16:00:00+00	0	checkin	{}	\N	2029-03-10 16:00:00+00	{"title":"class-3","time_ms":0,"asked":0,"answered":0}
10017	-5076262937220237054	class-2	1970-01-01	2029-03-11 08:00:00+00	0	checkin	{}	Taken in class	2029-03-04 10:00:00+00	{"title":"class-2","time_ms":0,"asked":0,"answered":0}
10018	-5076262937220237054	class-course	1970-01-01	2029-03-11 08:00:00+00	100	all	{"of":["class-1","class-2","class-3"]}	\N	2029-03-04 10:00:00+00	{"title":"class-course","time_ms":0,"asked":0,"answered":0}
10019	-8155915045812167041	shanghai	2030-01-10	2030-01-09 23:00:00+00	1	checkin	{}	\N	2030-01-09 23:00:00+00	{"title":"shanghai","time_ms":0,"asked":0,"answered":0}
\.


--
-- Data for Name: domain_counts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.domain_counts (task_key, counted_on, domain_id, shard, completions) FROM stdin;
lesson-1	2029-03-10	default	11	1
lesson-1	2029-03-10	default	8	1
lesson-1	2029-03-10	default	15	1
lesson-1	2029-03-10	default	1	1
lesson-2	2029-03-10	default	8	1
lesson-2	2029-03-10	default	15	1
lesson-2	2029-03-10	default	1	1
lesson-3	2029-03-10	default	15	1
lesson-3	2029-03-10	default	1	1
course	2029-03-10	default	1	1
lesson-4	2029-03-10	default	1	1
withdrawn	2029-03-10	acme	15	1
bonus	2029-03-10	default	9	1
quiz	2029-03-10	default	1	1
class-1	2029-03-10	default	2	1
class-3	2029-03-10	default	2	1
class-2	2029-03-11	default	2	1
class-course	2029-03-11	default	2	1
shanghai	2030-01-09	default	15	1
\.


--
-- Data for Name: endpoints; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.endpoints (place, id, name, domain_id) FROM stdin;
\.


--
-- Data for Name: event_receipts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.event_receipts (id, account_id, event_id, occurred_at, stated_at) FROM stdin;
50001	-8293148992188775759	exam-1	2029-03-10 15:00:00+00	2029-03-10 15:00:00+00
50002	-8293148992188775759	quiz-1	2029-03-02 10:00:00+00	2029-03-02 10:00:00+00
\.


--
-- Data for Name: flyway_schema_history; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.flyway_schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
1	1	schema	SQL	V1__schema.sql	-220147662	postgres	2027-01-07 08:05:06.973071	53	t
2	2	editions and endpoints	SQL	V2__editions_and_endpoints.sql	-1502035027	postgres	2027-01-07 08:05:07.034468	9	t
3	3	tasks on tasks	SQL	V3__tasks_on_tasks.sql	1408500462	postgres	2027-01-07 08:05:07.049939	5	t
4	4	checks and receipts	SQL	V4__checks_and_receipts.sql	-1915123764	postgres	2027-01-07 08:05:07.059938	6	t
5	5	domains and actions	SQL	V5__domains_and_actions.sql	-641233109	postgres	2027-01-07 08:05:07.070837	13	t
6	6	Counts by domain	JDBC	dev.baton.persistence.database.V6__Counts_by_domain	\N	postgres	2027-01-07 08:05:07.089999	2	t
7	7	fewer writes	SQL	V7__fewer_writes.sql	1244057647	postgres	2027-01-07 08:05:07.095431	2	t
8	8	retention	SQL	V8__retention.sql	493813807	postgres	2027-01-07 08:05:07.103554	15	t
9	9	bare idempotency keys	SQL	V9__bare_idempotency_keys.sql	1358026822	postgres	2027-01-07 08:05:07.122945	3	t
\.


--
-- Data for Name: keyring; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.keyring (name, material) FROM stdin;
secret:checks	ca77ac6c75711d9c87c59066397e04a101780b61ab0dc7f539f87d83bc8dbc6c
secret:receipts	-----BEGIN PRIVATE KEY-----\nMEECAQAwEwYHKoZIzj0CAQYIKoZIzj0DAQcEJzAlAgEBBCBpExQIh00ZsczE/ohzP7mbsuYEFCamGjexI9Ntxb7W5A==\n-----END PRIVATE KEY-----\n
public:TV0ob118seHIss6mFHtxvDrs-vXwfB4MjEsc_IIfLaM	{"alg":"ES256","use":"sig","kty":"EC","crv":"P-256","x":"SeIZfabiInKAdlNoe1Q5_NRqspQynJ4EfbcQXvzh2VA","y":"Da_zpQurcvu66f3c1uu_ZMH7ZZZiCGmpPYwp3-UDlPg","kid":"TV0ob118seHIss6mFHtxvDrs-vXwfB4MjEsc_IIfLaM"}
secret:cursors	f3f78f667ceeba58918e510d7a73037af39dce2181095d852a2d78bf1727856d
\.


--
-- Data for Name: ledger; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ledger (id, account_id, entry_number, entered_at, amount, reason, task_key, idempotency_key, balance, lifetime, reverses) FROM stdin;
30001	-3026899293303117999	1	2029-03-10 08:04:00+00	100	course	course	\N	100	100	\N
30002	7271245780561447375	1	2029-03-10 14:10:00+00	10	withdrawn	withdrawn	\N	10	10	\N
30003	-4182265202481912375	1	2029-03-10 15:00:00+00	100	bonus	bonus	\N	100	100	\N
30004	-4182265202481912375	2	2029-03-10 15:00:00+00	-100	Awarded in error	\N	\N	0	0	1
30005	-8293148992188775759	1	2029-03-10 15:00:00+00	10	quiz	quiz	\N	10	10	\N
30006	-5076262937220237054	1	2029-03-11 08:00:00+00	100	class-course	class-course	\N	100	100	\N
30007	-8155915045812167041	1	2030-01-09 23:00:00+00	1	shanghai	shanghai	\N	1	1	\N
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.outbox (id, account_id, webhook_id, endpoint, notice_type, notice_data, created_at, due_at, failures, last_error) FROM stdin;
\.


--
-- Data for Name: pruned; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pruned (task_key, period_start, standing_id) FROM stdin;
\.


--
-- Data for Name: shared_secret; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.shared_secret (id, secret) FROM stdin;
1	b6da2e08b0b3f388ab9daad26e261b42af0cbea8d63067dba20ad7067ab38c19
\.


--
-- Data for Name: standings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.standings (id, account_id, task_key, period_start, begun_at, evidence, edition, checks) FROM stdin;
20001	-2577184120247827845	lesson-1	1970-01-01	2029-03-10 08:01:00+00	\\x03020e70726573656e74020002	0	\N
20002	-2577184120247827845	course	1970-01-01	2029-03-10 08:01:00+00	\\x030212636f6d706c6574656402ba8fc0feb9c98bb46102	0	\N
20003	-5004420515594158152	lesson-1	1970-01-01	2029-03-10 08:01:00+00	\\x03020e70726573656e74020002	0	\N
20005	-7143161197946933089	lesson-1	1970-01-01	2029-03-10 08:01:00+00	\\x03020e70726573656e74020002	0	\N
20007	-3026899293303117999	lesson-1	1970-01-01	2029-03-10 08:01:00+00	\\x03020e70726573656e74020002	0	\N
20009	-5004420515594158152	lesson-2	1970-01-01	2029-03-10 08:02:00+00	\\x03020e70726573656e74020002	0	\N
20004	-5004420515594158152	course	1970-01-01	2029-03-10 08:01:00+00	\\x030212636f6d706c6574656404e899d5c2e4b5e6890f02d0f5eabbd593a5aa5202	0	\N
20010	-7143161197946933089	lesson-2	1970-01-01	2029-03-10 08:02:00+00	\\x03020e70726573656e74020002	0	\N
20011	-3026899293303117999	lesson-2	1970-01-01	2029-03-10 08:02:00+00	\\x03020e70726573656e74020002	0	\N
20012	-7143161197946933089	lesson-3	1970-01-01	2029-03-10 08:03:00+00	\\x03020e70726573656e74020002	0	\N
20006	-7143161197946933089	course	1970-01-01	2029-03-10 08:01:00+00	\\x030212636f6d706c6574656406e899d5c2e4b5e6890f02d0f5eabbd593a5aa5202909ea3cb8fdd8be51402	0	\N
20013	-3026899293303117999	lesson-3	1970-01-01	2029-03-10 08:03:00+00	\\x03020e70726573656e74020002	0	\N
20014	-3026899293303117999	lesson-4	1970-01-01	2029-03-10 08:04:00+00	\\x03020e70726573656e74020002	0	\N
20008	-3026899293303117999	course	1970-01-01	2029-03-10 08:01:00+00	\\x030212636f6d706c6574656408e899d5c2e4b5e6890f02d0f5eabbd593a5aa52028afcd9a8baa1f2950b0284a2c9a2d5bb99cf0902	0	\N
20015	-1199330569359756494	library	2029-01-01	2029-03-10 09:10:00+00	\\x0302000280ea9ab3dc6c809f49	0	\N
20016	-1199330569359756494	hours	2029-01-01	2029-03-10 09:10:00+00	\\x0302000280ea9ab3dc6c809f49	0	\N
20017	3362808929495930582	briefing	1970-01-01	2029-03-10 10:06:00+00	\\x0302000280a4d2b6dc6c80f92b	0	\N
20018	3362808929495930582	briefing-course	1970-01-01	2029-03-10 10:06:00+00	\\x0302000280a4d2b6dc6c80f92b	0	\N
20019	-3409094915636155120	annual	2029-01-01	2029-03-10 11:06:00+00	\\x0302000280de89badc6c80f92b	0	\N
20020	-5592620874224250965	daily	2029-03-10	2029-03-10 12:06:00+00	\\x030200028098c1bddc6c80f92b	0	\N
20021	-5592620874224250965	closed	1970-01-01	2029-03-10 13:06:00+00	\\x0302000280d2f8c0dc6c80f92b	0	\N
20022	7271245780561447375	withdrawn	1970-01-01	2029-03-10 14:10:00+00	\\x03020002808cb0c4dc6c809f49	0	\N
20023	1885352338299639328	withdrawn	1970-01-01	2029-03-10 14:16:00+00	\\x0302000280abf9c4dc6c80f92b	0	\N
20024	-4182265202481912375	bonus	1970-01-01	2029-03-10 15:00:00+00	\\x03020e70726573656e74020002	0	\N
20025	-8293148992188775759	quiz	1970-01-01	2029-03-10 15:00:00+00	\\x0302087365656e02bae7f39f98988ed72f02	0	\N
20026	-5076262937220237054	class-1	1970-01-01	2029-03-10 15:00:00+00	\\x0300	0	\N
20028	-5076262937220237054	class-3	1970-01-01	2029-03-10 16:00:00+00	\\x03020e70726573656e74020002	0	\N
20029	-5076262937220237054	class-2	1970-01-01	2029-03-11 08:00:00+00	\\x0300	0	\N
20027	-5076262937220237054	class-course	1970-01-01	2029-03-10 15:00:00+00	\\x030212636f6d706c6574656406f0e78b99ecc2a9e12402aed1ecc4829a90f31802b498c29191c0ddb01202	0	\N
20030	-5592620874224250965	daily	2029-03-11	2029-03-11 09:06:00+00	\\x0302000280dacd85dd6c80f92b	0	\N
20031	-8155915045812167041	shanghai	2030-01-10	2030-01-09 23:00:00+00	\\x03020e70726573656e74020002	0	\N
\.


--
-- Data for Name: stays; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stays (id, account_id, task_key, period_start, case_id, starts_at, ends_at) FROM stdin;
40001	-1199330569359756494	library	2029-01-01	case-1	2029-03-10 09:00:00+00	2029-03-10 09:10:00+00
40002	3362808929495930582	briefing	1970-01-01	case-1	2029-03-10 10:00:00+00	2029-03-10 10:06:00+00
40003	-3409094915636155120	annual	2029-01-01	case-1	2029-03-10 11:00:00+00	2029-03-10 11:06:00+00
40004	-5592620874224250965	daily	2029-03-10	case-1	2029-03-10 12:00:00+00	2029-03-10 12:06:00+00
40005	-5592620874224250965	closed	1970-01-01	case-1	2029-03-10 13:00:00+00	2029-03-10 13:06:00+00
40006	7271245780561447375	withdrawn	1970-01-01	case-1	2029-03-10 14:00:00+00	2029-03-10 14:10:00+00
40007	1885352338299639328	withdrawn	1970-01-01	case-1	2029-03-10 14:10:00+00	2029-03-10 14:16:00+00
40008	-5592620874224250965	daily	2029-03-11	case-1	2029-03-11 09:00:00+00	2029-03-11 09:06:00+00
\.


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tasks (task_key, definition, zones, owned_by, enabled, edition, revision, domains) FROM stdin;
retired	{"format":2,"title":"retired","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	FILE	f	0	1799309107633	[]
after-retired	{"format":2,"title":"after-retired","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":["retired"],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	FILE	t	0	1799309107633	[]
induction	{"format":2,"title":"induction","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	FILE	t	0	1799309107633	[]
refresher	{"format":2,"title":"refresher","evaluator":"checkin","period":"YEARLY","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	FILE	t	0	1799309107633	[]
certification	{"format":2,"title":"certification","evaluator":"all","period":"YEARLY","points":100,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"of":["induction","refresher"]},"defaults":{}}	default	FILE	t	0	1799309107633	[]
lesson-1	{"format":2,"title":"lesson-1","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	API	t	0	1799309107654	[]
lesson-2	{"format":2,"title":"lesson-2","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	API	t	0	1799309107664	[]
lesson-3	{"format":2,"title":"lesson-3","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	API	t	0	1799309107672	[]
lesson-4	{"format":2,"title":"lesson-4","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	API	t	0	1799309107681	[]
class-1	{"format":2,"title":"class-1","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	API	t	0	1799309107689	[]
class-2	{"format":2,"title":"class-2","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	API	t	0	1799309107698	[]
class-3	{"format":2,"title":"class-3","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	API	t	0	1799309107708	[]
class-course	{"format":2,"title":"class-course","evaluator":"all","period":"ONCE","points":100,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"of":["class-1","class-2","class-3"]},"defaults":{}}	default	API	t	0	1799309107731	[]
library	{"format":2,"title":"library","evaluator":"dwell","period":"YEARLY","points":10,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"max_gap_ms":600000,"need_seconds":72000},"defaults":{}}	default	API	t	0	1799309107740	[]
unused	{"format":2,"title":"unused","evaluator":"dwell","period":"YEARLY","points":10,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"max_gap_ms":600000,"need_seconds":72000},"defaults":{}}	default	API	t	0	1799309107748	[]
briefing-course	{"format":2,"title":"briefing-course","evaluator":"all","period":"ONCE","points":100,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"of":["briefing"]},"defaults":{}}	default	API	t	0	1799309107776	[]
briefing	{"format":2,"title":"briefing","evaluator":"dwell","period":"ONCE","points":10,"opens_at":null,"closes_at":1869696000000,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"max_gap_ms":600000,"need_seconds":300},"defaults":{}}	default	API	t	0	1799309108327	[]
annual	{"format":2,"title":"annual","evaluator":"dwell","period":"YEARLY","points":10,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"max_gap_ms":600000,"need_seconds":300},"defaults":{}}	default	API	t	0	1799309108339	[]
daily	{"format":2,"title":"daily","evaluator":"dwell","period":"DAILY","points":10,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"max_gap_ms":600000,"need_seconds":300},"defaults":{}}	default	API	t	0	1799309108352	[]
hours	{"format":2,"title":"hours","evaluator":"total","period":"YEARLY","points":100,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"of":["library"],"need_seconds":36000},"defaults":{}}	default	API	t	1	1799309108414	[]
quiz	{"format":2,"title":"quiz","evaluator":"count","period":"ONCE","points":10,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"event":"quiz.passed","need_count":1},"defaults":{"distinct":false}}	default	API	t	0	1799309107814	[]
bonus	{"format":2,"title":"bonus","evaluator":"checkin","period":"ONCE","points":100,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	API	t	0	1799309107832	[]
shanghai	{"format":2,"title":"shanghai","evaluator":"checkin","period":"DAILY","points":1,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	Asia/Shanghai	API	t	0	1799309107840	[]
course	{"format":2,"title":"course","evaluator":"all","period":"ONCE","points":100,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"of":["lesson-1","lesson-2","lesson-3"]},"defaults":{}}	default	API	t	1	1799309108302	[]
late-course	{"format":2,"title":"late-course","evaluator":"all","period":"ONCE","points":100,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"of":["lesson-1","lesson-2"]},"defaults":{}}	default	API	t	0	1799309108312	[]
exam	{"format":2,"title":"exam","evaluator":"count","period":"ONCE","points":10,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"event":"exam.passed","need_count":1},"defaults":{"distinct":false}}	default	API	t	0	1799309108364	[]
withdrawn	{"format":2,"title":"withdrawn","evaluator":"dwell","period":"ONCE","points":10,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"max_gap_ms":600000,"need_seconds":600},"defaults":{}}	default	API	t	0	1799309108376	["globex"]
resold	{"format":2,"title":"resold","evaluator":"checkin","period":"ONCE","points":0,"opens_at":null,"closes_at":null,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{},"defaults":{}}	default	API	t	0	1799309108388	["acme","globex"]
closed	{"format":2,"title":"closed","evaluator":"dwell","period":"ONCE","points":10,"opens_at":null,"closes_at":1869696000000,"cases":[],"requires":[],"exclusive":null,"position":null,"meta":null,"check_every_seconds":null,"check_window_seconds":null,"settings":{"max_gap_ms":600000,"need_seconds":300},"defaults":{}}	default	API	t	0	1799309108401	[]
\.


--
-- Name: row_ids; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.row_ids', 50001, true);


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


