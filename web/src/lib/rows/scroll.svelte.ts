/** Browsers cut off elements that are taller than about 17 million pixels. */
const MOST_PIXELS = 8_000_000;

/**
 * Scrolls through content of any height. Past what a browser can lay out, the scroll bar stands for the whole in
 * proportion, while a wheel or a finger still moves the content pixel for pixel.
 */
export class LongScroll {
  element = $state<HTMLElement>();
  /** The visible height. */
  viewport = $state(0);
  /** How far into the content the view is. */
  offset = $state(0);
  #top = $state(0);
  #settling?: ReturnType<typeof setTimeout>;

  readonly #content: () => number;

  constructor(content: () => number) {
    this.#content = content;
  }

  /** The height to lay out. */
  get height(): number {
    return Math.min(this.#content(), MOST_PIXELS);
  }

  /** Added to a place in the content, gives where to draw it. */
  get shift(): number {
    return this.#top - this.offset;
  }

  get #ratio(): number {
    return this.#content() > MOST_PIXELS ? (this.#content() - this.viewport) / (MOST_PIXELS - this.viewport) : 1;
  }

  readonly onscroll = (): void => {
    const top = this.element?.scrollTop ?? 0;
    const step = top - this.#top;
    const atEdge = top <= 0 || top >= this.height - this.viewport - 1;
    const nudged = this.#ratio > 1 && !atEdge && Math.abs(step) < this.viewport * 2;
    this.offset = nudged ? this.offset + step : top * this.#ratio;
    this.#top = top;
    clearTimeout(this.#settling);
    // Once it rests, the scroll bar goes to where the content is.
    if (nudged && step !== 0) this.#settling = setTimeout(() => this.moveTo(this.offset), 200);
  };

  moveTo(offset: number): void {
    if (!this.element) return;
    this.offset = Math.max(0, Math.min(offset, this.#content() - this.viewport));
    this.element.scrollTop = this.offset / this.#ratio;
    this.#top = this.element.scrollTop;
  }
}
