# Hands a turn's activity to the worker that scheduled it, without a trip through the task queue.
system.enableActivityEagerExecution:
  - value: true
