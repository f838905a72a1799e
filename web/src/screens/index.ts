import { ChartLine, Coins, Lightbulb, SearchCheck, Spade } from "lucide-preact";
import { Advise } from "./advise/Advise";
import { Burt } from "./burt/Burt";
import { Play } from "./play/Play";
import { Review } from "./review/Review";
import { Solve } from "./solve/Solve";

export const SCREENS = [
  { name: "play", label: "Play", icon: Spade, Page: Play },
  {
    name: "review",
    label: "Review",
    icon: ChartLine,
    Page: Review,
    question: "Could I have won?",
    answer: "See your chances move by move, with mistakes told apart from bad luck.",
  },
  {
    name: "advise",
    label: "Advise",
    icon: Lightbulb,
    Page: Advise,
    question: "What do I play now?",
    answer: "Tap in the cards from your table or another app, and get advice that never peeks.",
  },
  {
    name: "solve",
    label: "Solve",
    icon: SearchCheck,
    Page: Solve,
    question: "Can this deal be won?",
    answer: "Step through a short win, or get checked evidence that there is none.",
  },
  {
    name: "burt",
    label: "Burt's",
    icon: Coins,
    Page: Burt,
    question: "Can I break the bank?",
    answer: "Burt's Game is a baccarat of 1984, here with exact odds and a count to practise.",
  },
] as const;
