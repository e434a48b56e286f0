/** Stands where your orders and payments would be. It keeps them in memory. */
export class Shop {
  readonly #orders = [
    { id: '7', customer: 'ada', item: 'Teapot', cents: 6400, refundedCents: 0 },
    { id: '8', customer: 'grace', item: 'Kettle', cents: 3900, refundedCents: 0 },
  ];
  readonly #paid = new Set<string>();

  ordersOf(customer: string) {
    return this.#orders.filter((order) => order.customer === customer);
  }

  /** Pays once for each `key`, as payment services do. */
  refund(request: { key: string; customer: string; order: string; cents: number }) {
    const order = this.ordersOf(request.customer).find(({ id }) => id === request.order);
    if (!order) throw new Error(`The customer has no order ${request.order}.`);
    if (this.#paid.has(request.key)) return order;
    const left = order.cents - order.refundedCents;
    if (request.cents > left) throw new Error(`Only ${left} cents are left to refund.`);
    this.#paid.add(request.key);
    order.refundedCents += request.cents;
    return order;
  }
}
