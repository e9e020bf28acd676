// A button's click often puts another button in its place, which the second half of a double click would press.
// So for a moment, a small invisible cover lies where the pointer is. The widget and the console share this.
function coverAfterClicks(root) {
  const SIZE = 24, MS = 700;
  root.addEventListener("click", (event) => {
    if (!event.detail || !event.target.closest("button")) return;
    const cover = document.createElement("div");
    Object.assign(cover.style, {
      position: "fixed", zIndex: 2147483647, cursor: "pointer", width: `${SIZE}px`, height: `${SIZE}px`,
      left: `${event.clientX - SIZE / 2}px`, top: `${event.clientY - SIZE / 2}px`,
    });
    cover.onmousedown = (second) => second.preventDefault(); // The focus stays where it is.
    root.append(cover);
    setTimeout(() => cover.remove(), MS);
  });
}
