// Puts the chosen theme in place. A page runs this as soon as it arrives, and paints nothing before that.
const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem("tickloom.theme") ?? dataset.theme ?? "system";
