// A sign that something is loading.
import { LoaderCircle } from "lucide-react";
import { styled } from "./shared/styled.js";

export const Spinner = styled(LoaderCircle, "h-4 w-4 animate-spin [[data-slot=badge]>&.h-4]:size-3", {
  role: "status",
  "aria-label": "Loading",
});
