openapi: 3.1.0
info:
  title: Baton
  version: 0.3.0
  description: |
    Proves how long a user stayed on a page or video, and pays points for it once.

    Every successful response has status 200. Instants in responses are epoch milliseconds. Every error is an RFC 9457
    problem, which programs should identify by its `code`. Each error example is named after its code.
    Length limits on text are in UTF-8 bytes. An admin route rejects any query parameter that is not listed for it.

    `x-scope` is the minimum scope that an API key needs to call a route: `metrics`, `read`, `write` or `admin`. For a key that is
    bound to a domain, `domain_id` defaults to that domain and any other value is rejected.
servers: [{ url: "./" }]
security: [{ apiKey: [] }]
tags:
  - { name: User, description: Routes that a user's browser or app calls }
  - { name: Tasks, description: Routes with which the host site's backend manages tasks }
  - { name: Records, description: Routes with which the host site's backend reads and changes users' data }
  - { name: Operations }

paths:
  /api/growth/tasks:
    get:
      tags: [User]
      operationId: listTasks
      summary: List the open tasks with the user's progress, ordered by position and then by key
      security: [{ userJwt: [] }]
      parameters:
        - { name: period, in: query, schema: { $ref: "#/components/schemas/Period" } }
        - { name: upcoming, in: query, schema: { type: boolean, default: false }, description: Include tasks that have not opened yet }
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": { $ref: "#/components/responses/Tasks" }
        default: { $ref: "#/components/responses/Problem" }
  /api/growth/tasks/{key}:
    parameters: [$ref: "#/components/parameters/Key"]
    get:
      tags: [User]
      operationId: getTask
      summary: Get one task with the user's progress
      security: [{ userJwt: [] }]
      responses:
        "200": { $ref: "#/components/responses/Task" }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /api/growth/tasks/{key}/sessions:
    parameters: [$ref: "#/components/parameters/Key"]
    post:
      tags: [User]
      operationId: startSession
      summary: Start a session from the saved progress
      security: [{ userJwt: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [case_id]
              properties:
                case_id: { type: string, maxLength: 128, description: The host site's identifier for the page or recording }
                readings: { $ref: "#/components/schemas/Readings" }
            example: { case_id: case-1 }
      responses:
        "200":
          description: The first session token, and the task's settings
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Session", $ref: "#/components/schemas/Settings"]
                properties:
                  identity_claims: { type: array, items: { type: string }, description: "The claims besides `sub` and `domain_id` that tell users apart, if any" }
              example: { session_id: eyJ…, server_time: 1793696400000, accumulated_ms: 0, progress: { current: 0, target: 30000, unit: ms }, today_status: todo, completed_at: null, next_beat_in_ms: 5000, max_gap_ms: 15000, need_seconds: 30 }
        "404": { $ref: "#/components/responses/NoTask" }
        "409": { $ref: "#/components/responses/TaskUnfit" }
        "422": { $ref: "#/components/responses/CaseNotAllowed" }
        default: { $ref: "#/components/responses/Problem" }
  /api/growth/sessions/{session_id}/heartbeat:
    post:
      tags: [User]
      operationId: beat
      summary: Credit the time since the previous heartbeat, and get the next token
      description: |
        The session token is the only credential. Always send the token from the most recent response, even if that
        response has status 429, 500 or 503. Send the JSON as `text/plain` to avoid a CORS preflight.
      security: []
      parameters:
        - { name: session_id, in: path, required: true, schema: { type: string }, example: "-", description: "`-`, or the session token if the body does not contain it" }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                session_id: { type: string, maxLength: 4096, description: The most recent session token }
                resume: { type: boolean, description: "If true, the time since the previous heartbeat is not credited. For a video in an `exclusive` group, it also saves the playback before this heartbeat, so send it when the playback rate changes" }
                save: { type: boolean, description: "If true, progress is saved immediately" }
                away:
                  type: boolean
                  description: |
                    True if the user cannot see the page. A presence check that becomes due is then deferred until the next heartbeat that is not `away`.
                    If it is omitted, a heartbeat with `save` is treated as `away`, unless the check was already due before that heartbeat and the heartbeat has no `resume`.
                readings: { $ref: "#/components/schemas/Readings" }
                answer: { type: string, description: The id of the presence check that the user has answered }
            example: { session_id: eyJ… }
      responses:
        "200":
          description: The next session token, and the current progress
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Session"]
                required: [credited_ms, outcome]
                properties:
                  credited_ms: { type: integer, format: int64, description: The time that this heartbeat added }
                  outcome: { type: string, enum: [credited, clock_behind, gap_exceeded, resumed, check_missed, completed, already_done] }
                  hint: { type: string, description: "The likely cause and how to fix it. Present with `gap_exceeded`, `clock_behind` or `lost`" }
                  also_completed: { $ref: "#/components/schemas/AlsoCompleted" }
                  lost:
                    type: array
                    description: Time that this save did not credit, because other tasks of the same `exclusive` group saved it first. A video loses the parts that were played during that time
                    items: { type: object, required: [task_key, ms], properties: { task_key: { type: string }, ms: { type: integer, format: int64 } } }
              example: { session_id: eyJ…, server_time: 1793696409068, accumulated_ms: 9068, credited_ms: 9068, outcome: credited, progress: { current: 9068, target: 30000, unit: ms }, today_status: todo, completed_at: null, next_beat_in_ms: 5000 }
        "401": { $ref: "#/components/responses/SessionInvalid" }
        "404": { $ref: "#/components/responses/NoTask" }
        "409": { $ref: "#/components/responses/TaskUnfit" }
        "410": { $ref: "#/components/responses/SessionExpired" }
        "422": { $ref: "#/components/responses/CaseNotAllowed" }
        default: { $ref: "#/components/responses/Problem" }
  /api/growth/tasks/{key}/check-ins:
    post:
      tags: [User]
      operationId: checkIn
      summary: Check in. Repeating the request has no effect
      security: [{ userJwt: [] }]
      parameters: [{ name: key, in: path, required: true, schema: { type: string }, example: check-in-daily }]
      responses:
        "200":
          description: The task in its current period
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Task"]
                required: [paid, also_completed]
                properties:
                  paid: { type: boolean, description: True if this request completed the task }
                  also_completed: { $ref: "#/components/schemas/AlsoCompleted" }
        "404": { $ref: "#/components/responses/NoTask" }
        "409": { $ref: "#/components/responses/TaskUnfit" }
        default: { $ref: "#/components/responses/Problem" }
  /api/growth/points:
    get:
      tags: [User]
      operationId: getPoints
      summary: Get the user's points balance
      security: [{ userJwt: [] }]
      responses:
        "200":
          description: The balance
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Balance"]
                properties:
                  identity_claims: { type: array, items: { type: string }, description: "The claims besides `sub` and `domain_id` that tell users apart, if any" }
              example: { balance: 10, lifetime: 40 }
        default: { $ref: "#/components/responses/Problem" }
  /api/growth/points/entries:
    get:
      tags: [User]
      operationId: listEntries
      summary: List the user's ledger entries, newest first
      security: [{ userJwt: [] }]
      parameters: [$ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/Limit"]
      responses:
        "200": { $ref: "#/components/responses/Entries" }
        default: { $ref: "#/components/responses/Problem" }
  /api/growth/completions:
    get:
      tags: [User]
      operationId: listOwnCompletions
      summary: List the user's completions with their receipts, newest first. Revoked completions are omitted, and a waiver's `reason` is null
      security: [{ userJwt: [] }]
      parameters: [$ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/Limit", $ref: "#/components/parameters/OfTask"]
      responses:
        "200": { description: One page of results, content: { application/json: { schema: { $ref: "#/components/schemas/Completions" } } } }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /.well-known/jwks.json:
    get:
      tags: [User]
      operationId: getPublicKeys
      summary: List every public key that has been used to sign receipts
      security: []
      responses:
        "200":
          description: A JWK set
          content:
            application/json:
              schema: { type: object, required: [keys], properties: { keys: { type: array, items: { type: object, additionalProperties: true } } } }
        default: { $ref: "#/components/responses/Problem" }
  /verify/receipts/{jti}:
    get:
      tags: [User]
      operationId: getReceiptStatus
      summary: Get the current status of a receipt. Verify its signature first
      security: []
      parameters: [{ name: jti, in: path, required: true, description: The receipt's `jti` claim, schema: { type: string } }]
      responses:
        "200":
          description: The status, which is `unknown` if the id was never issued or its user has been erased
          content:
            application/json:
              schema: { type: object, required: [status], properties: { status: { type: string, enum: [valid, revoked, expired, unknown] } } }
              example: { status: valid }
        default: { $ref: "#/components/responses/Problem" }
  /verify/qr-codes:
    post:
      tags: [User]
      operationId: createQrCode
      summary: Encode a certificate's link as a QR code, for the page at `/verify`. Nothing is stored
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [link], properties: { link: { type: string, description: "Printable ASCII, up to 2,953 bytes" } } }
            example: { link: "https://baton.example.com/verify#eyJ0" }
      responses:
        "200":
          description: The modules, without a quiet zone
          content:
            application/json:
              schema: { type: object, required: [rows], properties: { rows: { type: array, items: { type: string, description: A 1 for each dark module and a 0 for each light one } } } }
        default: { $ref: "#/components/responses/Problem" }

  /api/admin/tasks:
    get:
      tags: [Tasks]
      operationId: listDefinitions
      x-scope: read
      summary: List all task definitions, ordered by key
      parameters: [$ref: "#/components/parameters/InDomain", $ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/Limit"]
      responses:
        "200":
          description: One page of results
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Page"]
                required: [items]
                properties: { items: { type: array, items: { $ref: "#/components/schemas/Definition" } } }
        default: { $ref: "#/components/responses/Problem" }
    put:
      tags: [Tasks]
      operationId: defineAll
      x-scope: admin
      summary: Create or replace many tasks, in any order, all or none. Other tasks do not change
      description: |
        The body can also be a page of `GET /api/admin/tasks`, unchanged. A task that the key cannot edit is accepted if it is unchanged.
      parameters:
        - { name: dry_run, in: query, schema: { type: boolean, default: false }, description: Reports the result and changes nothing }
        - $ref: "#/components/parameters/OwnerDomain"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [tasks]
              properties:
                tasks: { type: array, maxItems: 20000, items: { $ref: "#/components/schemas/Definition" } }
                reason: { type: string, maxLength: 1000, description: The reason to record in the audit log }
            example:
              tasks:
                - { task_key: lesson-3, evaluator: dwell, period: ONCE, points: 20, need_seconds: 300, requires: [lesson-2] }
                - { task_key: lesson-2, evaluator: dwell, period: ONCE, points: 20, need_seconds: 300 }
      responses:
        "200":
          description: One result for each task, in the order of the request
          content:
            application/json:
              schema: { type: object, required: [dry_run, tasks], properties: { dry_run: { type: boolean }, tasks: { type: array, items: { $ref: "#/components/schemas/TaskResult" } } } }
        "400": { $ref: "#/components/responses/InvalidTasks" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/tasks/{key}:
    get:
      tags: [Tasks]
      operationId: getDefinition
      x-scope: read
      summary: Get a task definition. The response is a valid body for `PUT`
      parameters: [$ref: "#/components/parameters/Key", $ref: "#/components/parameters/TaskDomain"]
      responses:
        "200": { $ref: "#/components/responses/Definition" }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
    put:
      tags: [Tasks]
      operationId: define
      x-scope: admin
      summary: Create or replace a task. Its evaluator and period cannot change
      description: |
        An edit applies to the periods that are open when it is made, and a job under `/api/admin/reevaluations` applies it to every user.
        A definition that could not be completed gets 400 `invalid_request`, and an edit that would leave other tasks impossible to complete gets 409 `task_in_use`.
        To edit a domain's own task, a key that is not bound to a domain must name that domain in `domain_id`, `owner_domain_id` or `domains`. Otherwise it defines a shared task.
      parameters:
        - { name: key, in: path, required: true, schema: { type: string }, example: lesson-1 }
        - $ref: "#/components/parameters/OwnerDomain"
        - $ref: "#/components/parameters/IfMatch"
        - { name: If-None-Match, in: header, schema: { type: string }, description: "With `*`, the request only creates a task" }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Definition" }
            example: { title: Read lesson 1, evaluator: dwell, period: ONCE, points: 20, need_seconds: 300, cases: [lesson-1] }
      responses:
        "200": { $ref: "#/components/responses/Definition" }
        "409": { $ref: "#/components/responses/EditConflict" }
        "412": { $ref: "#/components/responses/PreconditionFailed" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Tasks]
      operationId: deleteDefinition
      x-scope: admin
      summary: Delete a task that no other task names. Its completions, receipts and ledger entries remain
      parameters: [$ref: "#/components/parameters/Key", $ref: "#/components/parameters/OwnerDomain", $ref: "#/components/parameters/IfMatch"]
      requestBody: { $ref: "#/components/requestBodies/Erasure" }
      responses:
        "204": { description: The task has been deleted }
        "404": { $ref: "#/components/responses/NoTask" }
        "409": { $ref: "#/components/responses/EditConflict" }
        "412": { $ref: "#/components/responses/PreconditionFailed" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/tasks/{key}/completions-per-day:
    get:
      tags: [Tasks]
      operationId: countCompletions
      x-scope: read
      summary: Count a task's completions on each recent day, oldest first
      parameters:
        - $ref: "#/components/parameters/Key"
        - { name: days, in: query, schema: { type: integer, minimum: 1, maximum: 366, default: 30 } }
        - $ref: "#/components/parameters/InDomain"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/AllOrLimit"
      responses:
        "200":
          description: One item for each day, up to today in the task's time zone. A completion counts on the date of its `earned_at` in that zone, or in the user's zone if the task's `zone` is `user`
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Page"]
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [date, completions]
                      properties: { date: { $ref: "#/components/schemas/Date" }, completions: { type: integer, format: int64 } }
              example: { items: [{ date: "2026-11-03", completions: 12 }], next_cursor: null }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/tasks/{key}/progress:
    get:
      tags: [Records]
      operationId: listTaskProgress
      x-scope: read
      summary: List the users who have started a task, ordered by period and then by when they started
      description: Each row gives the actual progress. Its target is the one with which the completion was evaluated, or the one that applied in an ended period.
      parameters:
        - $ref: "#/components/parameters/Key"
        - $ref: "#/components/parameters/Status"
        - $ref: "#/components/parameters/InPeriod"
        - $ref: "#/components/parameters/ExpiresFrom"
        - $ref: "#/components/parameters/ExpiresTo"
        - $ref: "#/components/parameters/InDomain"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: One page of results
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Page"]
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      allOf: [$ref: "#/components/schemas/User", $ref: "#/components/schemas/Attempts"]
                      required: [period_start, status, progress, elapsed_seconds, completed_at, earned_at, waived]
                      properties:
                        period_start: { $ref: "#/components/schemas/Date" }
                        status: { type: string, enum: [todo, done] }
                        progress: { $ref: "#/components/schemas/Progress" }
                        elapsed_seconds: { type: integer, format: int64 }
                        completed_at: { type: [integer, "null"], format: int64 }
                        earned_at: { type: [integer, "null"], format: int64 }
                        waived: { type: boolean }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/reevaluations:
    get:
      tags: [Tasks]
      operationId: listReevaluations
      x-scope: read
      summary: List the background jobs that apply edits to every user, newest first
      description: |
        Each edit that can change progress starts one job. Users' reads, user records and report pages are correct while the job runs.
        A key that is bound to a domain sees only the jobs of that domain's own tasks.
      parameters: [$ref: "#/components/parameters/InDomain", $ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/Limit"]
      responses:
        "200":
          description: One page of results
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Page"]
                required: [items]
                properties: { items: { type: array, items: { $ref: "#/components/schemas/Reevaluation" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/evaluators:
    get:
      tags: [Tasks]
      operationId: listEvaluators
      x-scope: read
      summary: List the evaluators and their settings
      parameters: [$ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/AllOrLimit"]
      responses:
        "200":
          description: All evaluators
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Page"]
                required: [items]
                properties: { items: { type: array, items: { $ref: "#/components/schemas/Evaluator" } } }
              example: { items: [{ name: checkin, description: Check in, settings: [] }], next_cursor: null }
        default: { $ref: "#/components/responses/Problem" }

  /api/admin/events:
    post:
      tags: [Records]
      operationId: reportEvent
      x-scope: write
      summary: Report an event for a user
      description: |
        An event counts for each task that was open and unlocked at its `occurred_at`. A request that repeats an `event_id` uses the first request's
        name, subject, readings and time, and counts for any task that has not counted it yet.
      parameters: [{ name: domain_id, in: query, schema: { type: string, maxLength: 64 }, description: "If the body also has a `domain_id`, the two values must be equal" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [event_id, name, iam_id]
              properties:
                event_id: { type: string, maxLength: 255, description: "An id is counted once per user and task, across all periods" }
                name: { type: string, maxLength: 64, description: The name that `count` tasks match against their `event` setting }
                iam_id: { type: string, maxLength: 255 }
                domain_id: { type: string, maxLength: 64, default: default }
                subject: { type: string, maxLength: 255, description: The value by which tasks with `distinct` deduplicate events }
                occurred_at: { $ref: "#/components/schemas/GivenInstant" }
                readings: { $ref: "#/components/schemas/Readings" }
            example: { event_id: attempt-1, name: quiz.passed, iam_id: visitor, subject: quiz-1, readings: { score: 85 } }
      responses:
        "200":
          description: The result of processing the event
          content:
            application/json:
              schema:
                type: object
                required: [occurred_at, duplicate, tasks, skipped, completions]
                properties:
                  occurred_at: { type: integer, format: int64, description: "The time of the event, as determined by the first request with this `event_id`" }
                  duplicate: { type: boolean }
                  tasks: { type: integer, description: The number of tasks that counted the event in this request }
                  skipped: { type: array, items: { $ref: "#/components/schemas/SkippedTask" }, description: "The tasks that match the event but did not count it, ordered by key" }
                  completions: { type: array, items: { $ref: "#/components/schemas/Completion" } }
              example: { occurred_at: 1793696400000, duplicate: false, tasks: 1, skipped: [{ task_key: final-exam, reason: locked }], completions: [] }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users:
    get:
      tags: [Records]
      operationId: listUsers
      x-scope: read
      summary: List all users, ordered by domain and then by id
      parameters: [$ref: "#/components/parameters/InDomain", $ref: "#/components/parameters/OfUser", $ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/Limit"]
      responses:
        "200":
          description: One page of results
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Page"]
                required: [items]
                properties: { items: { type: array, items: { $ref: "#/components/schemas/Profile" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{iam_id}/points:
    parameters: [$ref: "#/components/parameters/IamId", $ref: "#/components/parameters/IamIdInQuery", $ref: "#/components/parameters/DomainId"]
    post:
      tags: [Records]
      operationId: adjustPoints
      x-scope: write
      summary: Add points, or spend them with a negative amount
      parameters:
        - { name: Idempotency-Key, in: header, required: true, schema: { type: string, maxLength: 255 }, example: gift-1, description: "Use a new value for each change, and the same value for a retry. Surrounding quotes are ignored" }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [amount, reason]
              properties:
                amount: { type: integer, format: int64, description: The number of points to add. It must not be zero }
                reason: { type: string, maxLength: 1000 }
            example: { amount: 50, reason: Welcome gift }
      responses:
        "200":
          description: The new ledger entry. A retry returns the entry of the first request
          content: { application/json: { schema: { $ref: "#/components/schemas/Entry" } } }
        "409": { $ref: "#/components/responses/InsufficientPoints" }
        "422": { $ref: "#/components/responses/KeyReused" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{iam_id}/ledger/{entry}/reversal:
    parameters: [$ref: "#/components/parameters/IamId", $ref: "#/components/parameters/IamIdInQuery", $ref: "#/components/parameters/DomainId"]
    post:
      tags: [Records]
      operationId: reverseEntry
      x-scope: write
      summary: Reverse a ledger entry in both `balance` and `lifetime`. An entry is reversed only once
      parameters: [{ name: entry, in: path, required: true, schema: { type: integer, format: int64 }, example: 1 }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [reason], properties: { reason: { type: string, maxLength: 1000 } } }
            example: { reason: Order cancelled }
      responses:
        "200":
          description: The reversal entry. If the entry was already reversed, this is the existing reversal
          content: { application/json: { schema: { $ref: "#/components/schemas/Entry" } } }
        "404": { $ref: "#/components/responses/NoUser" }
        "409": { $ref: "#/components/responses/InsufficientPoints" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{iam_id}/waivers:
    parameters: [$ref: "#/components/parameters/IamId", $ref: "#/components/parameters/IamIdInQuery", $ref: "#/components/parameters/DomainId"]
    post:
      tags: [Records]
      operationId: waive
      x-scope: write
      summary: Waive a task, which completes it regardless of progress
      description: "`at` selects the period, and is required unless the task's period is `ONCE`. It must not be before the task opens, or in a period after the task closed."
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [task_key, reason]
              properties:
                task_key: { type: string }
                reason: { type: string, maxLength: 1000 }
                at: { $ref: "#/components/schemas/GivenInstant" }
            example: { task_key: clip-watch, reason: Watched in class }
      responses:
        "200":
          description: The completion. If the task was already completed, this is the existing completion
          content:
            application/json:
              schema: { allOf: [$ref: "#/components/schemas/Completion"], required: [done_already], properties: { done_already: { type: boolean, description: This call changed nothing } } }
        "404": { $ref: "#/components/responses/NoTask" }
        "409": { $ref: "#/components/responses/TaskUnfit" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{iam_id}/revocations:
    parameters: [$ref: "#/components/parameters/IamId", $ref: "#/components/parameters/IamIdInQuery", $ref: "#/components/parameters/DomainId"]
    post:
      tags: [Records]
      operationId: revoke
      x-scope: write
      summary: Revoke a completion and those that depended on it, and reverse their points
      description: "`at` selects the period, and is required unless the task's period is `ONCE`. Without `attempt`, the last completion that was earned by `at` is revoked, or else the period's first."
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [task_key, reason]
              properties:
                task_key: { type: string }
                reason: { type: string, maxLength: 1000 }
                at: { $ref: "#/components/schemas/GivenInstant" }
                attempt: { type: integer, minimum: 1, description: "The completion's `attempt`. With it, a retry cannot revoke a later completion" }
            example: { task_key: clip-watch, reason: Waived for the wrong person }
      responses:
        "200":
          description: The result. A retry gets the same one
          content:
            application/json:
              schema:
                type: object
                required: [revoked, reversed_points, shortfall, revoked_already]
                properties:
                  revoked: { type: array, items: { $ref: "#/components/schemas/Completion" }, description: "The selected completion, and then its dependants" }
                  reversed_points: { type: integer, format: int64 }
                  shortfall: { type: integer, format: int64, description: The points that the balance did not cover }
                  revoked_already: { type: boolean, description: This call changed nothing }
        "404": { $ref: "#/components/responses/NoCompletion" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/imports:
    post:
      tags: [Records]
      operationId: importCompletions
      x-scope: write
      summary: Import completions from another system, without points or webhooks
      description: If an item is invalid, nothing is imported. An item with the same user, task and `earned_at` as an earlier one is a duplicate.
      parameters: [{ name: domain_id, in: query, schema: { type: string, maxLength: 64 }, description: "If an item also has a `domain_id`, the two values must be equal" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [items]
              properties:
                items:
                  type: array
                  maxItems: 500
                  items:
                    type: object
                    required: [iam_id, task_key, earned_at, source]
                    properties:
                      iam_id: { type: string, maxLength: 255 }
                      domain_id: { type: string, maxLength: 64 }
                      task_key: { type: string }
                      earned_at: { $ref: "#/components/schemas/GivenInstant" }
                      time_ms: { type: integer, format: int64, minimum: 0, maximum: 31536000000, default: 0 }
                      source: { type: string, maxLength: 100, description: The name of the other system }
            example: { items: [{ iam_id: visitor, task_key: clip-watch, earned_at: 1762160400000, time_ms: 60000, source: old-lms }] }
      responses:
        "200":
          description: What was imported
          content:
            application/json:
              schema:
                type: object
                required: [imported, duplicates, outcomes]
                properties:
                  imported: { type: integer }
                  duplicates: { type: integer }
                  outcomes: { type: array, items: { type: string, enum: [imported, duplicate] }, description: "One for each item, in the same order" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{iam_id}:
    parameters: [$ref: "#/components/parameters/IamId", $ref: "#/components/parameters/IamIdInQuery", $ref: "#/components/parameters/DomainId"]
    get:
      tags: [Records]
      operationId: getUser
      x-scope: read
      summary: Get a user's record, with the first page of each of its lists
      parameters: [$ref: "#/components/parameters/Limit"]
      responses:
        "200":
          description: The user's record
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Profile"]
                required: [progress, spans, completions, ledger]
                properties:
                  progress: { $ref: "#/components/schemas/Tasks" }
                  spans: { $ref: "#/components/schemas/Spans" }
                  completions: { $ref: "#/components/schemas/Completions" }
                  ledger: { $ref: "#/components/schemas/Entries" }
        "404": { $ref: "#/components/responses/NoUser" }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Records]
      operationId: eraseUser
      x-scope: admin
      summary: Erase a user's data. The user then has no progress, and can earn awards again
      requestBody: { $ref: "#/components/requestBodies/Erasure" }
      responses:
        "200":
          description: The user's data has been erased
          content:
            application/json:
              schema: { allOf: [$ref: "#/components/schemas/User"], required: [erased], properties: { erased: { type: boolean } } }
              example: { iam_id: visitor, domain_id: default, erased: true }
        "404": { $ref: "#/components/responses/NoUser" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{iam_id}/progress:
    parameters: [$ref: "#/components/parameters/IamId", $ref: "#/components/parameters/IamIdInQuery", $ref: "#/components/parameters/DomainId"]
    get:
      tags: [Records]
      operationId: listUserProgress
      x-scope: read
      summary: List a user's progress in each task and period, newest first
      parameters: [$ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/Limit"]
      responses:
        "200": { $ref: "#/components/responses/Tasks" }
        "404": { $ref: "#/components/responses/NoUser" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{iam_id}/period:
    parameters: [$ref: "#/components/parameters/IamId", $ref: "#/components/parameters/IamIdInQuery", $ref: "#/components/parameters/DomainId"]
    get:
      tags: [Records]
      operationId: getPeriod
      x-scope: read
      summary: Get the period of a task that contains an instant for this user. A waiver selects the same period
      parameters:
        - { name: task_key, in: query, required: true, schema: { type: string }, example: case-view-daily }
        - { name: at, in: query, required: true, schema: { $ref: "#/components/schemas/GivenInstant" }, example: 1793696400000 }
      responses:
        "200":
          description: The first date of the period, the time zone in which that date applies, and the user's state in that period
          content:
            application/json:
              schema:
                type: object
                required: [period_start, zone, task, missing_members]
                properties:
                  period_start: { $ref: "#/components/schemas/Date" }
                  zone: { type: string }
                  task: { $ref: "#/components/schemas/Task" }
                  missing_members: { type: array, items: { type: string }, description: The keys of the members whose completion would advance an unfinished composite task }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{iam_id}/spans:
    parameters: [$ref: "#/components/parameters/IamId", $ref: "#/components/parameters/IamIdInQuery", $ref: "#/components/parameters/DomainId"]
    get:
      tags: [Records]
      operationId: listUserSpans
      x-scope: read
      summary: List a user's saved time spans, newest first
      parameters:
        - { name: task_key, in: query, schema: { type: string }, description: Use it together with `period_start` }
        - { name: period_start, in: query, schema: { $ref: "#/components/schemas/Date" } }
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": { description: One page of results, content: { application/json: { schema: { $ref: "#/components/schemas/Spans" } } } }
        "404": { $ref: "#/components/responses/NoUser" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{iam_id}/completions:
    parameters: [$ref: "#/components/parameters/IamId", $ref: "#/components/parameters/IamIdInQuery", $ref: "#/components/parameters/DomainId"]
    get:
      tags: [Records]
      operationId: listUserCompletions
      x-scope: read
      summary: List a user's completions, newest first
      parameters: [$ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/Limit", $ref: "#/components/parameters/OfTask"]
      responses:
        "200": { description: One page of results, content: { application/json: { schema: { $ref: "#/components/schemas/Completions" } } } }
        "404":
          description: The user or the task does not exist
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                user_not_found: { value: { type: "about:blank", title: Not Found, status: 404, code: user_not_found, detail: "Nothing is kept for that iam_id in that domain_id.", request_id: 5f0c9a7e31d2b846 } }
                task_not_found: { value: { type: "about:blank", title: Not Found, status: 404, code: task_not_found, detail: "No task has that task_key.", request_id: 5f0c9a7e31d2b846 } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/users/{iam_id}/ledger:
    parameters: [$ref: "#/components/parameters/IamId", $ref: "#/components/parameters/IamIdInQuery", $ref: "#/components/parameters/DomainId"]
    get:
      tags: [Records]
      operationId: listUserEntries
      x-scope: read
      summary: List a user's ledger entries, newest first
      parameters:
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Limit"
        - { name: idempotency_key, in: query, schema: { type: string, maxLength: 255 }, description: "Includes only the adjustment that was sent with this `Idempotency-Key`, if it was applied" }
      responses:
        "200": { $ref: "#/components/responses/Entries" }
        "404": { $ref: "#/components/responses/NoUser" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/domains/{domain_id}:
    delete:
      tags: [Records]
      operationId: eraseDomain
      x-scope: admin
      summary: Erase all users of a domain, its daily counts and its own tasks. If the request is interrupted, repeat it
      parameters: [{ name: domain_id, in: path, required: true, schema: { type: string, maxLength: 64 }, example: acme }]
      requestBody: { $ref: "#/components/requestBodies/Erasure" }
      responses:
        "200":
          description: The domain's users have been erased
          content:
            application/json:
              schema: { type: object, required: [domain_id, users, erased], properties: { domain_id: { type: string }, users: { type: integer, format: int64 }, erased: { type: boolean } } }
              example: { domain_id: acme, users: 120, erased: true }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/actions:
    get:
      tags: [Records]
      operationId: listActions
      x-scope: read
      summary: List the audit log of waivers, points changes, task edits and erasures, with each action's key, time and reason, newest first
      parameters: [$ref: "#/components/parameters/From", $ref: "#/components/parameters/To", $ref: "#/components/parameters/OfTask", $ref: "#/components/parameters/InDomain", $ref: "#/components/parameters/OfUser", $ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/Limit"]
      responses:
        "200":
          description: One page of results
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Page"]
                required: [items]
                properties: { items: { type: array, items: { $ref: "#/components/schemas/Action" } } }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/exports/actions.csv:
    get:
      tags: [Records]
      operationId: exportActions
      x-scope: read
      summary: Export the audit log as CSV
      parameters: [$ref: "#/components/parameters/From", $ref: "#/components/parameters/To", $ref: "#/components/parameters/OfTask", $ref: "#/components/parameters/InDomain", $ref: "#/components/parameters/OfUser"]
      responses:
        "200": { description: A CSV file, content: { text/csv: { schema: { type: string, format: binary }, example: "domain_id,iam_id,at,key,action,task_key,entry,points,reason,changes" } } }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/exports/completions.csv:
    get:
      tags: [Records]
      operationId: exportCompletions
      x-scope: read
      summary: Export all users' completions
      description: "`from` and `to` filter by `completed_at`. If `earned_from` or `earned_to` is given, the rows are sorted by `earned_at`."
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/OfTask"
        - $ref: "#/components/parameters/InDomain"
        - { name: earned_from, in: query, schema: { type: string }, description: "Like `from`, but filters by `earned_at`" }
        - { name: earned_to, in: query, schema: { type: string }, description: "Like `to`, but filters by `earned_at`" }
      responses:
        "200": { description: A CSV file, content: { text/csv: { schema: { type: string, format: binary }, example: "domain_id,iam_id,task_key,period_start,completed_at,points,waived,reason,evaluator,settings,earned_at,waived_count,attempt,valid_until,imported,source,imported_ms,imported_count,revoked_at,revocation_reason" } } }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/exports/progress.csv:
    get:
      tags: [Records]
      operationId: exportProgress
      x-scope: read
      summary: Export the progress of the users who have started one task, or any task
      parameters: [$ref: "#/components/parameters/OfTask", $ref: "#/components/parameters/Status", $ref: "#/components/parameters/InPeriod", $ref: "#/components/parameters/ExpiresFrom", $ref: "#/components/parameters/ExpiresTo", $ref: "#/components/parameters/InDomain"]
      responses:
        "200": { description: A CSV file, content: { text/csv: { schema: { type: string, format: binary }, example: "domain_id,iam_id,task_key,period_start,status,current,target,unit,elapsed_seconds,completed_at,earned_at,waived,imported,attempt,completion_count,valid_until" } } }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/exports/time.csv:
    get:
      tags: [Records]
      operationId: exportTime
      x-scope: read
      summary: Export all users' saved time spans
      parameters: [$ref: "#/components/parameters/From", $ref: "#/components/parameters/To", $ref: "#/components/parameters/OfTask", $ref: "#/components/parameters/InDomain"]
      responses:
        "200": { description: A CSV file, content: { text/csv: { schema: { type: string, format: binary }, example: "domain_id,iam_id,task_key,period_start,case_id,from,to,duration_ms" } } }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/exports/hours.csv:
    get:
      tags: [Records]
      operationId: exportHours
      x-scope: read
      summary: Export each user's measured and imported time
      parameters: [$ref: "#/components/parameters/From", $ref: "#/components/parameters/To", $ref: "#/components/parameters/InDomain"]
      responses:
        "200": { description: A CSV file, content: { text/csv: { schema: { type: string, format: binary }, example: "domain_id,iam_id,measured_ms,imported_ms" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/exports/checks.csv:
    get:
      tags: [Records]
      operationId: exportChecks
      x-scope: read
      summary: Export all users' presence checks
      parameters: [$ref: "#/components/parameters/From", $ref: "#/components/parameters/To", $ref: "#/components/parameters/OfTask", $ref: "#/components/parameters/InDomain"]
      responses:
        "200": { description: A CSV file, content: { text/csv: { schema: { type: string, format: binary }, example: "domain_id,iam_id,task_key,period_start,asked_at,expires_at,answered_at,status" } } }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/exports/ledger.csv:
    get:
      tags: [Records]
      operationId: exportLedger
      x-scope: read
      summary: Export all users' ledger entries
      parameters: [$ref: "#/components/parameters/From", $ref: "#/components/parameters/To", $ref: "#/components/parameters/OfTask", $ref: "#/components/parameters/InDomain"]
      responses:
        "200": { description: A CSV file, content: { text/csv: { schema: { type: string, format: binary }, example: "domain_id,iam_id,entry,at,amount,balance,reason,task_key,reverses" } } }
        "404": { $ref: "#/components/responses/NoTask" }
        default: { $ref: "#/components/responses/Problem" }

  /api/admin/calendar:
    get:
      tags: [Operations]
      operationId: getCalendar
      x-scope: read
      summary: Get `baton.zone`, and the instant before which detailed data has been pruned
      responses:
        "200":
          description: The time zone and the pruning cutoff
          content:
            application/json:
              schema: { type: object, required: [zone, horizon], properties: { zone: { type: string }, horizon: { type: [integer, "null"], format: int64 } } }
              example: { zone: Asia/Shanghai, horizon: null }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/key:
    get:
      tags: [Operations]
      operationId: getKey
      x-scope: read
      summary: Describe the API key that made this request
      responses:
        "200":
          description: The key's name and permissions
          content:
            application/json:
              schema: { type: object, required: [name, scope, domain_id], properties: { name: { type: string }, scope: { type: string, enum: [read, write, admin] }, domain_id: { type: [string, "null"] } } }
              example: { name: acme-admin, scope: admin, domain_id: acme }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/webhooks/endpoints:
    get:
      tags: [Operations]
      operationId: listEndpoints
      x-scope: read
      summary: List the configured webhook endpoints
      parameters: [$ref: "#/components/parameters/InDomain", $ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/AllOrLimit"]
      responses:
        "200":
          description: All endpoints
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Page"]
                required: [items]
                properties: { items: { type: array, items: { type: object, required: [name, domain_id], properties: { name: { type: string }, domain_id: { type: [string, "null"] } } } } }
              example: { items: [{ name: "shop.example.com#3fa2c1", domain_id: null }], next_cursor: null }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/webhooks/failures:
    get:
      tags: [Operations]
      operationId: listFailures
      x-scope: read
      summary: List the webhook deliveries that have failed and not yet succeeded, or whose endpoint was removed, newest first
      parameters: [$ref: "#/components/parameters/InDomain", $ref: "#/components/parameters/Cursor", $ref: "#/components/parameters/Limit"]
      responses:
        "200":
          description: One page of results
          content:
            application/json:
              schema:
                allOf: [$ref: "#/components/schemas/Page"]
                required: [items]
                properties: { items: { type: array, items: { $ref: "#/components/schemas/Delivery" } } }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/webhooks/failures/{id}:
    delete:
      tags: [Operations]
      operationId: dismiss
      x-scope: admin
      summary: Delete a failed webhook delivery permanently
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200": { description: The deleted delivery, content: { application/json: { schema: { $ref: "#/components/schemas/Delivery" } } } }
        "404": { $ref: "#/components/responses/NoDelivery" }
        default: { $ref: "#/components/responses/Problem" }
  /api/admin/webhooks/failures/{id}/retries:
    post:
      tags: [Operations]
      operationId: sendAgain
      x-scope: admin
      summary: Retry a failed webhook delivery immediately
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { endpoint: { type: string, description: The name of another endpoint to send it to } } }
            example: {}
      responses:
        "200": { description: "The delivery, which is now due", content: { application/json: { schema: { $ref: "#/components/schemas/Delivery" } } } }
        "404": { $ref: "#/components/responses/NoDelivery" }
        default: { $ref: "#/components/responses/Problem" }
  /actuator/health:
    get:
      tags: [Operations]
      operationId: getHealth
      summary: Check whether the node is up. Append /liveness or /readiness for a single probe
      security: []
      responses:
        "200":
          description: The node is up
          content:
            application/vnd.spring-boot.actuator.v3+json:
              schema: { type: object, required: [status], properties: { status: { type: string }, groups: { type: array, items: { type: string } } } }
  /actuator/prometheus:
    get:
      tags: [Operations]
      operationId: getMetrics
      x-scope: metrics
      summary: Get the metrics
      responses:
        "200": { description: The metrics in the Prometheus text format, content: { text/plain: { schema: { type: string } } } }
        default: { $ref: "#/components/responses/Problem" }

webhooks:
  task.completed:
    post:
      summary: A user completed a task. The request is signed as specified by Standard Webhooks
      security: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [type, timestamp, data]
              properties:
                type: { type: string, enum: [task.completed] }
                timestamp: { type: integer, format: int64 }
                data:
                  allOf: [$ref: "#/components/schemas/User"]
                  required: [task_key, period_start, completed_at, points, waived]
                  properties:
                    task_key: { type: string }
                    period_start: { $ref: "#/components/schemas/Date" }
                    completed_at: { type: integer, format: int64 }
                    earned_at: { type: integer, format: int64, description: "When the work was done, as known at `completed_at`. It is absent from a webhook that version 0.2.0 queued" }
                    points: { type: integer, format: int64 }
                    waived: { type: boolean }
                    waived_count: { $ref: "#/components/schemas/WaivedCount" }
                    title: { type: string }
                    time_ms: { type: integer, format: int64, description: The time that had been credited at completion }
                    reason: { type: string, description: Present only for a waiver }
                    attempt: { type: integer }
                    valid_until: { type: integer, format: int64, description: Present only if the completion expires }
                    imported_count: { type: integer, description: Present only if imports contributed }
                    imported_ms: { type: integer, format: int64, description: Present only if imports contributed }
            example: { type: task.completed, timestamp: 1793696400000, data: { domain_id: default, iam_id: visitor, task_key: case-view-daily, period_start: "2026-11-03", completed_at: 1793696400000, earned_at: 1793696399999, points: 10, waived: false } }
      responses: { 2XX: { description: The delivery succeeded }, "410": { description: The endpoint is paused and keeps its deliveries }, default: { description: The delivery is retried later } }
  task.revoked:
    post:
      summary: A completion was revoked. The request is signed as specified by Standard Webhooks
      security: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [type, timestamp, data]
              properties:
                type: { type: string, enum: [task.revoked] }
                timestamp: { type: integer, format: int64 }
                data:
                  allOf: [$ref: "#/components/schemas/User", $ref: "#/components/schemas/Revocation"]
                  required: [task_key, period_start, attempt, earned_at, revoked_at, points]
                  properties:
                    task_key: { type: string }
                    period_start: { $ref: "#/components/schemas/Date" }
                    attempt: { type: integer }
                    earned_at: { type: integer, format: int64 }
                    revoked_at: { type: integer, format: int64 }
                    points: { type: integer, format: int64, description: The points that the completion had paid }
            example: { type: task.revoked, timestamp: 1793696400000, data: { domain_id: default, iam_id: visitor, task_key: clip-watch, period_start: "1970-01-01", attempt: 1, earned_at: 1793692800000, revoked_at: 1793696400000, points: 20, reason: Waived for the wrong person, origin_task_key: clip-watch, reversed_points: 15, shortfall: 5 } }
      responses: { 2XX: { description: The delivery succeeded }, "410": { description: The endpoint is paused and keeps its deliveries }, default: { description: The delivery is retried later } }
  points.changed:
    post:
      summary: An entry was added to a user's ledger. The request is signed as specified by Standard Webhooks
      security: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [type, timestamp, data]
              properties:
                type: { type: string, enum: [points.changed] }
                timestamp: { type: integer, format: int64 }
                data:
                  allOf: [$ref: "#/components/schemas/User", $ref: "#/components/schemas/Balance"]
                  required: [entry, amount, reason]
                  properties:
                    entry: { type: integer, format: int64 }
                    amount: { type: integer, format: int64 }
                    reason: { type: string }
                    task_key: { type: string, description: Present only for an award or its reversal }
                    reverses: { type: integer, format: int64, description: The entry that this one reverses. Present only for a reversal }
            example: { type: points.changed, timestamp: 1793696400000, data: { domain_id: default, iam_id: visitor, entry: 2, amount: -30, reason: Coffee voucher, balance: 20, lifetime: 50 } }
      responses: { 2XX: { description: The delivery succeeded }, "410": { description: The endpoint is paused and keeps its deliveries }, default: { description: The delivery is retried later } }

components:
  securitySchemes:
    userJwt: { type: http, scheme: bearer, bearerFormat: JWT, description: "The host site's JWT, with `sub`, `aud`, `exp`, and optionally `domain_id` and `zoneinfo`" }
    apiKey: { type: http, scheme: bearer, description: A key from `baton.keys` or `baton.api-keys` }

  requestBodies:
    Erasure:
      content:
        application/json:
          schema: { type: object, properties: { reason: { type: string, maxLength: 1000, description: The reason to record in the audit log } } }

  parameters:
    Key: { name: key, in: path, required: true, schema: { type: string }, example: case-view-daily }
    IamId: { name: iam_id, in: path, required: true, schema: { type: string, maxLength: 255 }, example: visitor, description: "The `sub` of the user's JWT, or `-` if the query parameter `iam_id` gives the id" }
    IamIdInQuery: { name: iam_id, in: query, schema: { type: string, maxLength: 255 }, description: "Use it for an id that your client cannot put in a path, such as `..`" }
    DomainId: { name: domain_id, in: query, schema: { type: string, maxLength: 64, default: default } }
    Cursor: { name: cursor, in: query, schema: { type: string }, description: The `next_cursor` of the previous page }
    Limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 50 } }
    AllOrLimit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500 }, description: "If it is omitted, the entire list is returned" }
    From: { name: from, in: query, schema: { type: string }, description: "An instant, or a date in `baton.zone`" }
    To: { name: to, in: query, schema: { type: string }, description: "An instant (exclusive), or a date (inclusive)" }
    ExpiresFrom: { name: expires_from, in: query, schema: { type: string }, description: "Like `from`, but filters by the user's latest `valid_until`" }
    ExpiresTo: { name: expires_to, in: query, schema: { type: string }, description: "Like `to`, but filters by the user's latest `valid_until`. The current time selects the users who have expired" }
    Status: { name: status, in: query, schema: { type: string, enum: [todo, done] } }
    InPeriod: { name: period_start, in: query, schema: { $ref: "#/components/schemas/Date" }, description: "Any date in the period. If it is omitted, all periods are included" }
    InDomain: { name: domain_id, in: query, schema: { type: string, maxLength: 64 }, description: "If it is omitted, all domains are included" }
    OfUser: { name: iam_id, in: query, schema: { type: string, maxLength: 255 }, description: "Includes only the users with this id, in `domain_id` or, if that is omitted, in any domain" }
    TaskDomain: { name: domain_id, in: query, schema: { type: string, maxLength: 64 }, description: "Selects the task that this domain's users see: its own, or else the shared one" }
    OwnerDomain: { name: domain_id, in: query, schema: { type: string, maxLength: 64 }, description: Selects this domain's own tasks }
    IfMatch: { name: If-Match, in: header, schema: { type: string }, description: "The task's `etag`, or `*` for any task that exists" }
    OfTask: { name: task_key, in: query, schema: { type: string } }

  responses:
    Task: { description: The task in its current period, content: { application/json: { schema: { $ref: "#/components/schemas/Task" } } } }
    Tasks: { description: One page of results, content: { application/json: { schema: { $ref: "#/components/schemas/Tasks" } } } }
    Entries: { description: One page of results, content: { application/json: { schema: { $ref: "#/components/schemas/Entries" } } } }
    Definition: { description: "The task definition, including default values", headers: { ETag: { schema: { type: string } } }, content: { application/json: { schema: { $ref: "#/components/schemas/Definition" } } } }
    Problem:
      description: An error that any route can return. A 429, 500 or 503 response has a `Retry-After` header
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            invalid_request: { value: { type: "about:blank", title: Bad Request, status: 400, code: invalid_request, detail: "case_id is required.", request_id: 5f0c9a7e31d2b846, field: case_id } }
            unauthenticated: { value: { type: "about:blank", title: Unauthorized, status: 401, code: unauthenticated, detail: "Send 'Authorization: Bearer' with one of baton.keys or baton.api-keys.", request_id: 5f0c9a7e31d2b846 } }
            forbidden: { value: { type: "about:blank", title: Forbidden, status: 403, code: forbidden, detail: "The key 'reports' has the scope read, which does not allow this.", request_id: 5f0c9a7e31d2b846 } }
            route_not_found: { value: { type: "about:blank", title: Not Found, status: 404, code: route_not_found, detail: "No route has that path.", request_id: 5f0c9a7e31d2b846 } }
            method_not_allowed: { value: { type: "about:blank", title: Method Not Allowed, status: 405, code: method_not_allowed, detail: "That route takes another method.", request_id: 5f0c9a7e31d2b846 } }
            too_large: { value: { type: "about:blank", title: Content Too Large, status: 413, code: too_large, detail: "A request may have a first line of 4 KB, headers of 32 KB and a body of 64 KB, or of 2 MB for an import or a list of tasks.", request_id: 5f0c9a7e31d2b846 } }
            task_key_ambiguous: { value: { type: "about:blank", title: Conflict, status: 409, code: task_key_ambiguous, detail: "2 domains have their own task with that task_key, including acme, globex. Name one with domain_id.", request_id: 5f0c9a7e31d2b846 } }
            before_horizon: { value: { type: "about:blank", title: Unprocessable Content, status: 422, code: before_horizon, detail: "Detail from before 2026-08-05T00:00:00Z has been pruned.", request_id: 5f0c9a7e31d2b846 } }
            rate_limited: { value: { type: "about:blank", title: Too Many Requests, status: 429, code: rate_limited, detail: "Slow down.", request_id: 5f0c9a7e31d2b846 } }
            internal_error: { value: { type: "about:blank", title: Internal Server Error, status: 500, code: internal_error, detail: "Baton failed. Its log has the cause under this request_id.", request_id: 5f0c9a7e31d2b846 } }
            storage_unavailable: { value: { type: "about:blank", title: Service Unavailable, status: 503, code: storage_unavailable, detail: "The database is unavailable or too busy.", request_id: 5f0c9a7e31d2b846 } }
            identity_unavailable: { value: { type: "about:blank", title: Service Unavailable, status: 503, code: identity_unavailable, detail: "The identity provider's keys cannot be fetched.", request_id: 5f0c9a7e31d2b846 } }
    SessionInvalid:
      description: The session token is invalid. Start a new session
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            session_invalid: { value: { type: "about:blank", title: Unauthorized, status: 401, code: session_invalid, detail: "This session's user has been erased.", request_id: 5f0c9a7e31d2b846 } }
    SessionExpired:
      description: The session has expired, and its unsaved time has been saved. Start a new session
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            session_expired: { value: { type: "about:blank", title: Gone, status: 410, code: session_expired, detail: "The session expired at 2026-11-03T09:30:00Z.", request_id: 5f0c9a7e31d2b846 } }
    NoTask:
      description: The task does not exist
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            task_not_found: { value: { type: "about:blank", title: Not Found, status: 404, code: task_not_found, detail: "No task has that task_key.", request_id: 5f0c9a7e31d2b846 } }
    NoUser:
      description: The user or the ledger entry does not exist
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            user_not_found: { value: { type: "about:blank", title: Not Found, status: 404, code: user_not_found, detail: "Nothing is kept for that iam_id in that domain_id.", request_id: 5f0c9a7e31d2b846 } }
            entry_not_found: { value: { type: "about:blank", title: Not Found, status: 404, code: entry_not_found, detail: "The user's ledger has no entry of that number.", request_id: 5f0c9a7e31d2b846 } }
    NoCompletion:
      description: The task, the user or the completion does not exist
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            task_not_found: { value: { type: "about:blank", title: Not Found, status: 404, code: task_not_found, detail: "No task has that task_key.", request_id: 5f0c9a7e31d2b846 } }
            user_not_found: { value: { type: "about:blank", title: Not Found, status: 404, code: user_not_found, detail: "Nothing is kept for that iam_id in that domain_id.", request_id: 5f0c9a7e31d2b846 } }
            completion_not_found: { value: { type: "about:blank", title: Not Found, status: 404, code: completion_not_found, detail: "The user has no such completion of that task in that period.", request_id: 5f0c9a7e31d2b846 } }
    NoDelivery:
      description: The delivery does not exist
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            delivery_not_found: { value: { type: "about:blank", title: Not Found, status: 404, code: delivery_not_found, detail: "No such delivery is waiting.", request_id: 5f0c9a7e31d2b846 } }
    TaskUnfit:
      description: The task's evaluator or current state does not allow this request
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            task_not_open: { value: { type: "about:blank", title: Conflict, status: 409, code: task_not_open, detail: "The task 'lesson-1' is disabled.", request_id: 5f0c9a7e31d2b846 } }
            task_locked: { value: { type: "about:blank", title: Conflict, status: 409, code: task_locked, detail: "The task 'lesson-2' is locked. First complete: lesson-1.", request_id: 5f0c9a7e31d2b846, locked_by: [lesson-1] } }
            budget_spent: { value: { type: "about:blank", title: Conflict, status: 409, code: budget_spent, detail: "The task 'early-bird' has reached its max_completions_total in this period.", request_id: 5f0c9a7e31d2b846 } }
            wrong_evaluator: { value: { type: "about:blank", title: Conflict, status: 409, code: wrong_evaluator, detail: "The task 'check-in-daily' uses the checkin evaluator.", request_id: 5f0c9a7e31d2b846 } }
    EditConflict:
      description: The tasks file manages the task, other tasks depend on it, or several domains have its key
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            task_managed_by_file: { value: { type: "about:blank", title: Conflict, status: 409, code: task_managed_by_file, detail: "The task 'clip-watch' comes from the tasks file.", request_id: 5f0c9a7e31d2b846 } }
            task_in_use: { value: { type: "about:blank", title: Conflict, status: 409, code: task_in_use, detail: "This edit would leave tasks impossible to complete: course, lesson-2.", request_id: 5f0c9a7e31d2b846, dependants: [course, lesson-2] } }
            task_key_ambiguous: { value: { type: "about:blank", title: Conflict, status: 409, code: task_key_ambiguous, detail: "2 domains have their own task with that task_key, including acme, globex. Name one with domain_id.", request_id: 5f0c9a7e31d2b846 } }
    PreconditionFailed:
      description: The task does not meet `If-Match` or `If-None-Match`
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            precondition_failed: { value: { type: "about:blank", title: Precondition Failed, status: 412, code: precondition_failed, detail: "The task already exists, and matches If-None-Match.", request_id: 5f0c9a7e31d2b846 } }
    InvalidTasks:
      description: The request or at least one of its tasks is invalid, and no task has changed
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            invalid_request: { value: { type: "about:blank", title: Bad Request, status: 400, code: invalid_request, detail: "tasks is required.", request_id: 5f0c9a7e31d2b846, field: tasks } }
            invalid_tasks: { value: { type: "about:blank", title: Bad Request, status: 400, code: invalid_tasks, detail: "No task was changed. Errors: 1, of which the first is: Task intro: points is required.", request_id: 5f0c9a7e31d2b846, errors: [{ index: 0, task_key: intro, code: invalid_request, field: points, detail: points is required. }] } }
    InsufficientPoints:
      description: The balance would become negative, or the entry is a reversal, which cannot be reversed
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            insufficient_points: { value: { type: "about:blank", title: Conflict, status: 409, code: insufficient_points, detail: "The balance is 20, which does not cover 30.", request_id: 5f0c9a7e31d2b846 } }
            entry_is_a_reversal: { value: { type: "about:blank", title: Conflict, status: 409, code: entry_is_a_reversal, detail: "That entry is a reversal, which stands.", request_id: 5f0c9a7e31d2b846 } }
    CaseNotAllowed:
      description: The case is not in the task's list of allowed cases
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            case_not_allowed: { value: { type: "about:blank", title: Unprocessable Content, status: 422, code: case_not_allowed, detail: "That case_id is not among the cases of the task 'clip-watch'.", request_id: 5f0c9a7e31d2b846 } }
    KeyReused:
      description: The idempotency key was already used for a different change
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            idempotency_key_reused: { value: { type: "about:blank", title: Unprocessable Content, status: 422, code: idempotency_key_reused, detail: "That idempotency key was used with another amount or reason.", request_id: 5f0c9a7e31d2b846 } }

  schemas:
    Problem:
      type: object
      required: [type, title, status, code, detail, request_id]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        code: { type: string, description: "A stable error code, for use by programs" }
        detail: { type: string, description: A human-readable description of the cause and how to fix it }
        request_id: { type: string, description: "Identifies this request. For a 500, Baton logs the cause with the same id" }
        field: { type: string, description: The invalid field. Present with `invalid_request` }
        allow: { type: array, items: { type: string }, description: The methods that the route accepts. Present with `method_not_allowed` }
        locked_by: { type: array, items: { type: string }, description: The tasks that must be completed first. Present with `task_locked` }
        dependants: { type: array, items: { type: string }, description: "The tasks that depend on the edited or deleted one, ordered by key. Present with `task_in_use`" }
        errors:
          type: array
          description: Every error, with the `code` and `detail` that it alone would cause. Present with `invalid_tasks`
          items:
            type: object
            required: [code, detail]
            properties:
              index: { type: integer, description: "The task's position in the request, from 0. Absent if the error is not about one task" }
              task_key: { type: string }
              code: { type: string }
              detail: { type: string }
              field: { type: string }
              dependants: { type: array, items: { type: string } }
        session_id: { type: string, description: "The session token to send next, when a heartbeat fails with 429, 500 or 503" }
    Date: { type: string, format: date }
    GivenInstant: { type: integer, format: int64, description: Epoch milliseconds. Baton also accepts ISO 8601 with an offset }
    Period: { type: string, enum: [ONCE, DAILY, WEEKLY, MONTHLY, YEARLY] }
    Readings: { type: object, maxProperties: 8, additionalProperties: { type: number }, examples: [{ position_ms: 84000 }] }
    User:
      type: object
      required: [iam_id, domain_id]
      properties: { iam_id: { type: string }, domain_id: { type: string } }
    Balance:
      type: object
      required: [balance, lifetime]
      properties:
        balance: { type: integer, format: int64, description: The points that the user can spend }
        lifetime: { type: integer, format: int64, description: "The total of all points ever granted, minus those that were reversed" }
    Profile:
      allOf: [$ref: "#/components/schemas/User", $ref: "#/components/schemas/Balance"]
      required: [zone]
      properties: { zone: { type: [string, "null"], description: The user's most recent `zoneinfo` } }
    AlsoCompleted:
      type: array
      description: Other tasks that this request completed, such as a course, a total or a streak
      items: { type: object, required: [task_key, points], properties: { task_key: { type: string }, points: { type: integer, format: int64 } } }
    Progress:
      type: object
      required: [current, target, unit]
      properties: { current: { type: integer, format: int64 }, target: { type: integer, format: int64 }, unit: { type: string } }
    Meta: { type: object, additionalProperties: true, description: "Custom data, up to 2 KB and 4 levels deep. Every user can read it" }
    Settings:
      type: object
      description: Each built-in evaluator uses a subset of these settings. A custom evaluator defines its own
      properties:
        max_gap_ms: { type: integer, format: int64, description: "Used by `dwell`, `coverage` and `visits`" }
        need_seconds: { type: integer, format: int64, description: "Used by `dwell`, `total` and `visits`" }
        duration_seconds: { type: number, description: Used by `coverage` }
        need_percent: { type: integer, description: Used by `coverage` }
        max_rate: { type: number, description: Used by `coverage` }
        event: { type: string, description: Used by `count` }
        need_count: { type: integer, description: "Used by `count`, `all` and `visits`" }
        distinct: { type: boolean, description: Used by `count` }
        reading: { type: string, maxLength: 32, description: "Used by `count`, together with `min_value`. The name of one of an event's `readings`" }
        min_value: { type: number, description: "Used by `count`. An event counts only if its `reading` is at least this value" }
        of: { oneOf: [{ type: string }, { type: array, items: { type: string } }], description: "A task key for `streak`, or a list of task keys for `all` and `total`" }
        need_days: { type: integer, description: Used by `streak` }
        max_completions_per_user: { type: integer, minimum: 1, maximum: 1000, description: "Used by `count` and `streak`. How often one user can complete the task in a period; once if it is omitted" }
        check_every_seconds: { type: integer, minimum: 1, maximum: 86400, description: One presence check becomes due in each interval of this length. Any task with sessions can use it }
        check_window_seconds: { type: integer, minimum: 1, maximum: 86400, description: The time allowed to answer a presence check. The default is 60 }
    CompletionLimits:
      type: object
      properties:
        valid_for_days: { type: integer, minimum: 1, maximum: 36500, description: "How long a completion of a `ONCE` task is valid" }
        renew_before_days: { type: integer, minimum: 0, description: How long before the expiry the task can be taken again }
        max_completions_total: { type: integer, format: int64, minimum: 1, maximum: 1000000000, description: The maximum number of completions by all users in each period }
    Attempts:
      type: object
      required: [attempt, completion_count, valid_until, imported]
      properties:
        attempt: { type: integer, description: "The number of the current attempt, to which the status and the progress refer" }
        completion_count: { type: integer, description: The period's completions that are not revoked }
        valid_until: { type: [integer, "null"], format: int64, description: When the user's latest completion expires or expired }
        imported: { type: boolean, description: True if the current attempt was completed by an import }
    Revocation:
      type: object
      required: [reason, origin_task_key, reversed_points, shortfall]
      properties:
        reason: { type: string }
        origin_task_key: { type: string, description: The task that the request named }
        reversed_points: { type: integer, format: int64 }
        shortfall: { type: integer, format: int64, description: The points that the balance did not cover }
    Standing:
      type: object
      required: [progress, today_status, completed_at]
      properties:
        progress: { $ref: "#/components/schemas/Progress" }
        today_status: { type: string, enum: [todo, done], description: "The status in the period, whatever the period's length" }
        completed_at: { type: [integer, "null"], format: int64 }
    Session:
      allOf: [$ref: "#/components/schemas/Standing"]
      required: [session_id, server_time, accumulated_ms, next_beat_in_ms]
      properties:
        session_id: { type: string, description: The session token to send next }
        server_time: { type: integer, format: int64 }
        accumulated_ms: { type: integer, format: int64, description: The saved and unsaved time for this task and period }
        points: { type: integer, format: int64, description: "The points that were paid, once the task is completed" }
        next_beat_in_ms: { type: integer, format: int64 }
        check:
          type: object
          description: A pending presence check. It remains until its `expires_at`, even after its period ends or the task closes
          required: [id, expires_at]
          properties: { id: { type: string }, expires_at: { type: integer, format: int64 } }
        check_due: { type: boolean, description: Present and true if a presence check is due. The check is issued in response to the next heartbeat that is not `away` }
        unlocked_at: { type: integer, format: int64, description: "When the task opened, its prerequisites were met or the attempt started. A start has it unless the task has been available for the whole period, and a heartbeat only if the task was locked and unlocked during the session" }
    Task:
      allOf: [$ref: "#/components/schemas/Standing", $ref: "#/components/schemas/Settings", $ref: "#/components/schemas/CompletionLimits", $ref: "#/components/schemas/Attempts"]
      required: [task_key, title, evaluator, period, period_start, points_hint, points, open, locked_by, elapsed_seconds, resets_at, opens_at, closes_at, cases, position, meta, earned_at, waived, renews_at]
      properties:
        task_key: { type: string }
        title: { type: string }
        evaluator: { type: string }
        period: { $ref: "#/components/schemas/Period" }
        period_start: { $ref: "#/components/schemas/Date" }
        points_hint: { type: integer, format: int64, description: The points that the task currently pays }
        points: { type: [integer, "null"], format: int64, description: "The points that were paid, once the task is completed" }
        earned_at: { type: [integer, "null"], format: int64, description: "When the work was done, once the task is completed" }
        waived: { type: boolean, description: True if the task was completed by a waiver }
        renews_at: { type: [integer, "null"], format: int64, description: "When the next attempt starts, because this task or its course has to be renewed" }
        unpaid_retake: { type: boolean, description: "Present in a user's own tasks if the current attempt repeats paid work, and so pays nothing" }
        completion_revoked: { type: boolean, description: "Present in a user's own tasks if the task is not done, and the period's last completion was revoked" }
        completion_expired: { type: boolean, description: "Present in a user's own tasks if `valid_until` has passed" }
        counted_cases: { type: array, items: { type: string }, description: "Present in a user's own unfinished `visits` task. The cases that already have their required time" }
        completions_left: { type: integer, format: int64, description: "What remains of `max_completions_total` in this period. It is absent in the admin API's lists" }
        open: { type: boolean, description: "False if the task is disabled, outside its window, or cannot be completed because its budget is spent" }
        locked_by: { type: array, items: { type: string }, description: The tasks that must be completed first. It is empty in the admin API's lists }
        opens_at: { type: [integer, "null"], format: int64 }
        closes_at: { type: [integer, "null"], format: int64 }
        cases: { type: array, items: { type: string } }
        position: { type: [integer, "null"] }
        meta: { $ref: "#/components/schemas/Meta" }
        elapsed_seconds: { type: integer, format: int64, description: "The saved time, rounded down" }
        resets_at: { type: [integer, "null"], format: int64 }
        checks:
          type: array
          description: The presence checks that were issued, if any
          items:
            type: object
            required: [asked_at, expires_at, answered_at, status]
            properties:
              asked_at: { type: integer, format: int64 }
              expires_at: { type: integer, format: int64 }
              answered_at: { type: [integer, "null"], format: int64 }
              status: { type: string, enum: [open, answered, missed] }
        parts:
          type: object
          description: The ranges that were played, in milliseconds. Present for a `coverage` task
          required: [length, spans]
          properties:
            length: { type: integer, format: int64 }
            spans: { type: array, items: { type: object, required: [from, to], properties: { from: { type: integer, format: int64 }, to: { type: integer, format: int64 } } } }
      examples:
        - { task_key: case-view-daily, title: Read a case for 30 seconds, evaluator: dwell, period: DAILY, period_start: "2026-11-03", points_hint: 10, points: null, open: true, locked_by: [], opens_at: null, closes_at: null, cases: [], position: null, meta: {}, today_status: todo, elapsed_seconds: 0, progress: { current: 0, target: 30000, unit: ms }, completed_at: null, earned_at: null, waived: false, imported: false, attempt: 1, completion_count: 0, valid_until: null, renews_at: null, resets_at: 1793750400000, max_gap_ms: 15000, need_seconds: 30 }
    Definition:
      allOf: [$ref: "#/components/schemas/Settings", $ref: "#/components/schemas/CompletionLimits"]
      required: [evaluator, period, points]
      properties:
        task_key: { type: string, maxLength: 64 }
        title: { type: string, maxLength: 600 }
        evaluator: { type: string }
        period: { $ref: "#/components/schemas/Period" }
        points: { type: integer, format: int64, minimum: 0, maximum: 1000000000 }
        zone: { type: string, description: "An IANA time zone, or `user`" }
        opens_at: { $ref: "#/components/schemas/GivenInstant" }
        closes_at: { $ref: "#/components/schemas/GivenInstant" }
        cases: { type: array, maxItems: 1000, items: { type: string } }
        requires: { type: array, maxItems: 1000, items: { type: string }, description: The tasks that must be completed first }
        exclusive: { type: string, maxLength: 64, description: The name of a group of tasks. Each moment of time counts for only one task in the group }
        position: { type: integer, description: "The sort order in a user's task list. Lower values come first, and tasks without a position come last" }
        meta: { $ref: "#/components/schemas/Meta" }
        enabled: { type: boolean, default: true }
        # Generated clients send an empty list for one that is not set, unless it may be null.
        domains: { type: [array, "null"], minItems: 1, maxItems: 1000, items: { type: string, maxLength: 64 }, description: "The domains that can use the task. If it is omitted, the task applies to all domains, or to the key's domain if the key is bound to one. Null and an empty list are rejected" }
        owner_domain_id: { type: string, maxLength: 64, description: "The domain whose own task this is, or absent for a shared task. A request ignores it if `domains` omits that domain" }
        etag: { type: string, readOnly: true, description: "The value of the `ETag` header, which changes with the definition" }
        counts_from: { type: integer, format: int64, readOnly: true, description: "Nothing before this instant counts, because a deleted task with the same key could pay for it" }
        reason: { type: string, maxLength: 1000, writeOnly: true, description: "The reason for this edit, to record in the audit log" }
        managed_by: { type: string, enum: [file, api, operator], readOnly: true, description: The source that manages the task. A key that is bound to a domain sees `operator` if its domain is not the task's only domain }
        problem: { type: string, readOnly: true, description: "Why this node cannot run the task, if it cannot. In that case, a `PUT` with `enabled: false` only disables the task" }
        completion_problem: { type: string, readOnly: true, description: "Why no user can complete this stored task, if none can" }
      examples:
        - { task_key: lesson-1, title: Read lesson 1, evaluator: dwell, period: ONCE, points: 20, max_gap_ms: 15000, need_seconds: 300, cases: [lesson-1], enabled: true, managed_by: api }
    Evaluator:
      type: object
      required: [name, description, settings]
      properties:
        name: { type: string }
        description: { type: string }
        settings:
          type: array
          items:
            type: object
            required: [name, help, type, required, gives_meaning]
            properties:
              name: { type: string }
              help: { type: string }
              type: { type: string, enum: [integer, number, boolean, string, array] }
              min: { type: number }
              max: { type: number }
              default: { description: The value that applies if the setting is omitted }
              required: { type: boolean }
              gives_meaning: { type: boolean, description: "If true, editing this setting resets the progress of users who have not completed the task" }
    Reevaluation:
      type: object
      required: [id, task_keys, domain_id, status, percent, user_count, completion_count, failure_count, created_at, finished_at]
      properties:
        id: { type: integer, format: int64 }
        task_keys: { type: array, items: { type: string }, description: "The tasks to re-evaluate. An empty list means all tasks, as in the job that runs after an upgrade" }
        domain_id: { type: [string, "null"], description: "The domain that owns the tasks, or null if they do not belong to a single domain" }
        status: { type: string, enum: [running, done] }
        percent: { type: integer, minimum: 0, maximum: 100 }
        user_count: { type: integer, format: int64, description: The number of users evaluated so far }
        completion_count: { type: integer, format: int64, description: The number of completions that the job has recorded }
        failure_count: { type: integer, format: int64, description: The number of users whose evaluation failed }
        created_at: { type: integer, format: int64 }
        finished_at: { type: [integer, "null"], format: int64 }
      examples:
        - { id: 7, task_keys: [course], domain_id: null, status: running, percent: 40, user_count: 1200, completion_count: 310, failure_count: 0, created_at: 1793696400000, finished_at: null }
    SkippedTask:
      type: object
      required: [task_key, reason]
      properties:
        task_key: { type: string }
        reason:
          type: string
          enum: [disabled, not_open, locked, cannot_run, budget_spent, before_attempt, evaluator_failed, no_evidence, already_counted]
          description: |
            An event that is skipped as `locked` is stored. It is counted later if the task's prerequisites are found to have been earned by its `occurred_at`.
            After `disabled`, `not_open`, `cannot_run` (a missing plugin) or `evaluator_failed`, fix the cause and send the event again.
            `no_evidence` means that the evaluator ignores the event, for example because its `reading` is missing or below `min_value`.
    WaivedCount: { type: integer, description: "The number of waived tasks at any depth below an `all` task. It is 0 for a `total` task, and absent for other evaluators" }
    Completion:
      type: object
      required: [task_key, period_start, completed_at, earned_at, points, waived, reason, evaluator, settings, attempt, valid_until, imported, imported_ms, imported_count, revoked_at]
      properties:
        task_key: { type: string }
        period_start: { $ref: "#/components/schemas/Date" }
        completed_at: { type: integer, format: int64, description: When the completion was recorded }
        earned_at: { type: integer, format: int64, description: "When the work was done, or a waiver's `at`. It moves to an earlier time if earlier work is reported late" }
        points: { type: integer, format: int64 }
        waived: { type: boolean }
        waived_count: { $ref: "#/components/schemas/WaivedCount" }
        reason: { type: [string, "null"] }
        attempt: { type: integer }
        valid_until: { type: [integer, "null"], format: int64 }
        imported: { type: boolean, description: "True if it was imported, or caused by an import" }
        source: { type: string, description: The system that it was imported from }
        imported_ms: { type: integer, format: int64, description: "The time that other systems reported for it or for its members, which Baton has not measured" }
        imported_count: { type: integer, description: The number of imported tasks at any depth that it rests on }
        revoked_at: { type: [integer, "null"], format: int64 }
        revocation: { $ref: "#/components/schemas/Revocation" }
        evaluator: { type: string }
        settings: { $ref: "#/components/schemas/Settings" }
      examples:
        - { task_key: check-in-daily, period_start: "2026-11-03", completed_at: 1793696400000, earned_at: 1793692800000, points: 2, waived: true, reason: The site was down, attempt: 1, valid_until: null, imported: false, imported_ms: 0, imported_count: 0, revoked_at: null, evaluator: checkin, settings: {} }
    Entry:
      allOf: [$ref: "#/components/schemas/Balance"]
      required: [entry, at, amount, reason, task_key, reverses]
      properties:
        entry: { type: integer, format: int64, description: "The entry's sequence number in the user's ledger, starting at 1" }
        at: { type: integer, format: int64 }
        amount: { type: integer, format: int64 }
        reason: { type: string }
        task_key: { type: [string, "null"], description: "The task, if the entry is an award or the reversal of an award" }
        reverses: { type: [integer, "null"], format: int64, description: The entry that this one reverses }
      examples:
        - { entry: 1, at: 1793696400000, amount: 50, reason: Welcome gift, task_key: null, reverses: null, balance: 50, lifetime: 50 }
    FieldChange:
      type: object
      required: [field]
      properties:
        field: { type: string }
        before: { description: Absent if the field was not set }
        after: { description: Absent if the field is no longer set }
        abridged: { type: boolean, description: "True for a list of more than 20 items. `before` then has the first 20 that were removed, and `after` the first 20 that were added" }
    TaskResult:
      type: object
      required: [task_key, result, changes, restarts_progress, restarted_user_count]
      properties:
        task_key: { type: string }
        owner_domain_id: { type: string }
        result: { type: string, enum: [created, changed, unchanged] }
        changes: { type: array, items: { $ref: "#/components/schemas/FieldChange" } }
        restarts_progress: { type: boolean, description: Whether the edit resets the progress of users who have not completed the task }
        restarted_user_count: { type: integer, format: int64, description: The number of users who have such progress in an open period }
        counts_from: { type: integer, format: int64, description: As in a definition }
    Action:
      type: object
      required: [at, key, action, domain_id, iam_id, task_key, entry, points, reason, changes]
      properties:
        at: { type: integer, format: int64 }
        key: { type: string, description: "The API key's name, or `tasks-file`" }
        action: { type: string, enum: [task.created, task.edited, task.deleted, task.waived, task.revoked, task.imported, points.changed, points.reversed, user.erased, domain.erased] }
        domain_id: { type: [string, "null"], description: Null for a task that does not belong to a single domain }
        iam_id: { type: [string, "null"], description: Null after the user has been erased }
        task_key: { type: [string, "null"] }
        entry: { type: [integer, "null"], format: int64 }
        points: { type: [integer, "null"], format: int64, description: "The points that were paid or changed, or the points that an edited task pays" }
        reason: { type: [string, "null"], description: The reason for the action. It is erased together with the user that the action affected }
        changes: { type: array, items: { $ref: "#/components/schemas/FieldChange" }, description: "The fields that a `task.edited` action changed" }
      examples:
        - { at: 1793696400000, key: shop, action: points.changed, domain_id: default, iam_id: visitor, task_key: null, entry: 2, points: -30, reason: Coffee voucher, changes: [] }
    Span:
      type: object
      required: [task_key, period_start, case_id, from, to]
      properties:
        task_key: { type: string }
        period_start: { $ref: "#/components/schemas/Date" }
        case_id: { type: string }
        from: { type: integer, format: int64 }
        to: { type: integer, format: int64 }
      examples:
        - { task_key: case-view-daily, period_start: "2026-11-03", case_id: case-1, from: 1793696400000, to: 1793696430000 }
    Delivery:
      type: object
      required: [id, endpoint, stranded, type, created_at, data, attempts, last_error, next_attempt_at]
      properties:
        id: { type: string, description: The value of the `webhook-id` header }
        endpoint: { type: string, description: "The endpoint's host, and a digest of its full URL" }
        stranded: { type: boolean, description: True if the delivery's endpoint is no longer configured }
        type: { type: string, enum: [task.completed, task.revoked, points.changed] }
        created_at: { type: integer, format: int64 }
        data: { type: object, additionalProperties: true, description: The `data` object of the webhook's payload }
        attempts: { type: integer }
        last_error: { type: [string, "null"] }
        next_attempt_at: { type: [integer, "null"], format: int64, description: "Null if no automatic retry is scheduled, so that the delivery must be retried manually" }
      examples:
        - { id: msg_5f0c1e7a9b3d4c2e8a6f0b1d3e5c7a90, endpoint: "shop.example.com#3fa2c1", stranded: false, type: points.changed, created_at: 1793696400000, data: { domain_id: default, iam_id: visitor, entry: 1, amount: 50, reason: Welcome gift, balance: 50, lifetime: 50 }, attempts: 1, last_error: HTTP 500, next_attempt_at: 1793696405000 }
    Page:
      type: object
      required: [next_cursor]
      properties: { next_cursor: { type: [string, "null"], description: Null on the last page } }
    Tasks:
      allOf: [$ref: "#/components/schemas/Page"]
      required: [items]
      properties: { items: { type: array, items: { $ref: "#/components/schemas/Task" } } }
    Spans:
      allOf: [$ref: "#/components/schemas/Page"]
      required: [items]
      properties: { items: { type: array, items: { $ref: "#/components/schemas/Span" } } }
    Completions:
      allOf: [$ref: "#/components/schemas/Page"]
      required: [items]
      properties:
        items:
          type: array
          items:
            allOf: [$ref: "#/components/schemas/Completion"]
            required: [title, time_ms, receipt]
            properties:
              title: { type: string }
              time_ms: { type: integer, format: int64, description: The time that had been credited at completion }
              receipt: { type: [string, "null"], description: A JWT that can be verified with the keys at `/.well-known/jwks.json`. It is null for a revoked completion }
    Entries:
      allOf: [$ref: "#/components/schemas/Page"]
      required: [items]
      properties: { items: { type: array, items: { $ref: "#/components/schemas/Entry" } } }
