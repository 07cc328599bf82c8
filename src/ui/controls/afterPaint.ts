/** Runs once what has been drawn so far is on screen. The function that it gives calls that off. */
export function afterPaint(run: () => void): () => void {
  let request = requestAnimationFrame(() => (request = requestAnimationFrame(run)));
  return () => cancelAnimationFrame(request);
}
