// Lights the rows and pegs that an argument uses. `lights` maps a row's index to its pegs' classes.

export function lightRows(list, lights) {
  [...list.children].forEach((row, index) => {
    row.classList.toggle("lit", index in lights);
    row.querySelectorAll(".peg").forEach((peg, hole) => {
      const light = lights[index]?.[hole];
      peg.classList.toggle("counts", light === "counts");
      peg.classList.toggle("barred", light === "barred");
    });
  });
}
