// Uses the client that is generated from the OpenAPI document. Arguments: the demo's address.
import { Configuration, RecordsApi, ResponseError, TasksApi, UserApi } from "./typescript/index";

declare const process: { argv: string[] };

function check(holds: boolean, what: string) {
  if (!holds) throw new Error(`Not so: ${what}`);
}

async function main(basePath: string) {
  const backend = new Configuration({
    basePath,
    accessToken: "demo-api-key-not-for-production-use",
  });
  const { token } = await (await fetch(`${basePath}/demo/token?user=type/script`)).json();
  const user = new UserApi(new Configuration({ basePath, accessToken: token }));
  const records = new RecordsApi(backend);
  const closesAt = Date.now() + 60_000;

  const definition = {
    evaluator: "dwell",
    period: "ONCE",
    points: 3,
    needSeconds: 1,
    closesAt,
  } as const;
  await new TasksApi(backend).define({ key: "typed", definition });
  const started = await user.startSession({ key: "typed", startSessionRequest: { caseId: "any" } });
  await new Promise((wake) => setTimeout(wake, 1100));
  const beat = await user.beat({ sessionId: "-", beatRequest: { sessionId: started.sessionId } });
  check(beat.outcome === "completed", "the beat completes");

  const tasks = await user.listTasks();
  check(
    tasks.items.some((task) => task.closesAt === closesAt),
    "the task is listed",
  );
  const record = await records.getUser({ iamId: "type/script" });
  check(record.ledger.items[0].amount === 3 && record.completions.items.length === 1, "it is paid");
  check((await records.listActions()).items.length > 0, "actions are listed");
  const refusal = await records.getUser({ iamId: "nobody" }).catch((error: unknown) => error);
  check(
    refusal instanceof ResponseError && refusal.response.status === 404,
    "a stranger is not found",
  );
}

main(process.argv[2]).then(() => console.log("TypeScript works"));
