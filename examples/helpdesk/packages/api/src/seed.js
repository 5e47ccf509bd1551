const ticket = (id, subject, description, priority, status, requesterId) => ({
  id,
  subject,
  description,
  priority,
  status,
  requesterId,
  blocking: false,
  starredBy: [],
});

export function seed() {
  return {
    nextId: 200,
    users: [
      { id: 'admin', name: 'Admin', email: 'admin@example.test', role: 'admin', signature: '' },
      { id: 'member', name: 'Member', email: 'member@example.test', role: 'member', signature: '' },
      { id: 'viewer', name: 'Viewer', email: 'viewer@example.test', role: 'viewer', signature: '' },
    ],
    tickets: [
      ticket('104', 'VPN drops every hour', 'It reconnects by itself, but calls are cut off.', 'high', 'open', 'member'),
      ticket('103', 'Printer on floor 2 jams', 'Only with double-sided jobs.', 'normal', 'open', 'admin'),
      ticket('102', 'Second monitor for the front desk', 'Any size will do.', 'low', 'open', 'member'),
      ticket('101', 'Shared calendar is read-only', 'New events cannot be saved.', 'normal', 'closed', 'admin'),
    ],
    comments: [{ id: '150', ticketId: '104', authorId: 'admin', body: 'Does it also happen on a cable?' }],
    apiKeys: [],
    cards: [
      { id: '171', title: 'Replace the lobby router', size: 'large', started: false },
      { id: '170', title: 'Order toner', size: 'small', started: false },
    ],
    announcement: { message: 'The file server restarts on Friday at 18:00.', tone: 'info' },
    suggestions: [{ id: '160', topic: 'Setting up a new laptop', category: 'devices' }],
  };
}
