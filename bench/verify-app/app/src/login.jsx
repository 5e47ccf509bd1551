import { useNavigate } from "react-router-dom";

import { api } from "./api";

export function LoginPage() {
  const navigate = useNavigate();
  async function signIn(event) {
    event.preventDefault();
    await api("POST", "/session", Object.fromEntries(new FormData(event.target)));
    navigate("/");
  }
  return (
    <form onSubmit={signIn}>
      <label>Email <input name="email" type="email" required /></label>
      <label>Password <input name="password" type="password" required /></label>
      <button type="submit">Sign in</button>
    </form>
  );
}
