const FEW = 8;

/** `sort`, for lists that mostly have two or three items: there it spends far longer setting out than sorting. */
export function sortedFew<Item>(items: Item[], order: (a: Item, b: Item) => number): Item[] {
  if (items.length > FEW) return items.sort(order);
  for (let next = 1; next < items.length; next++) {
    const item = items[next];
    let at = next;
    for (; at > 0 && order(items[at - 1], item) > 0; at--) items[at] = items[at - 1];
    items[at] = item;
  }
  return items;
}
