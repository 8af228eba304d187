import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { Task, TasksChange } from "./dist/baton/element-types.js";
import type { EventDetails, Options } from "./dist/baton/types.js";
import type { BatonProgress } from "./dist/baton-progress.js";
import type { BatonTasks } from "./dist/baton-tasks.js";

type Handlers = {
  [T in Exclude<keyof EventDetails, "parts"> as `onbaton-${T}`]?: (
    event: CustomEvent<EventDetails[T]>,
  ) => void;
};

interface CommonProps<E> extends DetailedHTMLProps<HTMLAttributes<E>, E> {
  server?: string;
  token?: string;
  "token-url"?: string;
  options?: Partial<Options>;
  [text: `text-${string}`]: string | undefined;
}

interface ProgressProps extends CommonProps<BatonProgress>, Handlers {
  task: string;
  case?: string;
  media?: string;
  "idle-seconds"?: number;
  "while-hidden"?: boolean;
}

interface TasksProps extends CommonProps<BatonTasks> {
  period?: Task["period"];
  course?: string;
  upcoming?: boolean;
  "onbaton-change"?: (event: CustomEvent<TasksChange>) => void;
}

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "baton-progress": ProgressProps;
      "baton-tasks": TasksProps;
    }
  }
}
