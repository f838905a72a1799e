import { signal } from "@preact/signals";

/** News that is about no one screen. */
export interface Notice {
  topic: string;
  words: string;
  remedy?: { label: string; act: () => void };
}

export const notices = signal<Notice[]>([]);

export function announce(topic: string, words: string, remedy?: Notice["remedy"]): void {
  withdraw(topic);
  notices.value = [...notices.value, { topic, words, remedy }];
}

export function withdraw(topic: string): void {
  if (notices.value.some((notice) => notice.topic === topic)) {
    notices.value = notices.value.filter((notice) => notice.topic !== topic);
  }
}
