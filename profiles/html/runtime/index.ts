// The HTML profile's part in the frame.
export {};
