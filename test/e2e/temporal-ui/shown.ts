import { defaultPayloadConverter } from '@temporalio/common';

/** The Markdown of the User Metadata tab. */
export const detailsOf = async (world, run) =>
  (await world.workflow(run).query('__temporal_workflow_metadata')).currentDetails;

/** The results of a closed workflow's activities that report on calls, the local ones included. */
export async function reportsOf(world, run) {
  await world
    .workflow(run)
    .result()
    .catch(() => {});
  const { events } = await world.history(run);
  return events
    .map((it) => it.activityTaskCompletedEventAttributes?.result ?? it.markerRecordedEventAttributes?.details.result)
    .flatMap((result) => result?.payloads ?? [])
    .map((payload) => defaultPayloadConverter.fromPayload(payload))
    .filter((result) => result?.ended);
}

export const endedIn = async (world, run) => (await reportsOf(world, run)).flatMap(({ ended }) => ended);
