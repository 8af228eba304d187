// Reads {secret, headers, body}, and prints the webhook's type if it is genuine, or else why not.
import { json } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

const { secret, headers, body } = await json(process.stdin);
try {
  console.log(new Webhook(secret).verify(body, headers).type);
} catch (refusal) {
  console.log(refusal.message);
}
