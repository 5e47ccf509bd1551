import { Component, EventEmitter, input, Output, output } from '@angular/core';

import { Reply } from './replies.service';

@Component({
  selector: 'desk-reply-row',
  template: `
    <h2>{{ reply().title }}</h2>
    <p>{{ reply().body }}</p>
    <button type="button" [attr.aria-pressed]="reply().pinned" (click)="pin.emit()">
      {{ reply().pinned ? 'Unpin' : 'Pin' }}
    </button>
    <button type="button" (click)="remove.emit()">Delete</button>
  `,
})
export class ReplyRowComponent {
  readonly reply = input.required<Reply>();
  readonly pin = output();
  @Output() readonly remove = new EventEmitter<void>();
}
