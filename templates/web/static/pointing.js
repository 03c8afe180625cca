// Pointing at a plot, with the arrow keys or with a mouse or finger.
export const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

// Where the pointer is, in the units of the SVG picture.
export const pointerIn = (picture, event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
