// The secret comes in the link's fragment, which browsers never send, and leaves the address bar at once.
const form = document.querySelector("form");
form.scheme.value = location.protocol;
if (location.hash.length > 1) {
  form.secret.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.submit();
}
