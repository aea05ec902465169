/** The positions of the bindings that matched. Reused between messages so that routing allocates nothing. */
export class Hits {
  positions: Int32Array = new Int32Array(64);
  count = 0;

  add(position: number): void {
    if (this.count === this.positions.length) {
      const larger = new Int32Array(this.count * 2);
      larger.set(this.positions);
      this.positions = larger;
    }
    this.positions[this.count++] = position;
  }
}
