import * as aborting from './abort.js';
import * as events from './event.js';
import * as targets from './event_target.js';

export const Event = events.Event;
export const CustomEvent = events.CustomEvent;
export const EventTarget = targets.EventTarget;
export const AbortController = aborting.AbortController;
export const AbortSignal = aborting.AbortSignal;
