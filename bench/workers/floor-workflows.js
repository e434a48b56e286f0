import { proxyActivities } from '@temporalio/workflow';

const { nothing } = proxyActivities({ startToCloseTimeout: '1 minute' });

export async function floor(activities) {
  for (let done = 0; done < activities; done++) await nothing();
}
