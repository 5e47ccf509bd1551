import { AsyncPipe } from '@angular/common';
import { Component, inject } from '@angular/core';
import { FormControl, ReactiveFormsModule } from '@angular/forms';
import { merge, startWith, Subject, switchMap } from 'rxjs';

import { RepliesService, Reply } from './replies.service';
import { ReplyFormComponent } from './reply-form.component';
import { ReplyRowComponent } from './reply-row.component';

@Component({
  imports: [AsyncPipe, ReactiveFormsModule, ReplyFormComponent, ReplyRowComponent],
  templateUrl: './replies.component.html',
})
export class RepliesComponent {
  private readonly service = inject(RepliesService);

  protected readonly query = new FormControl('', { nonNullable: true });
  protected readonly changed = new Subject<void>();
  protected readonly replies$ = merge(this.query.valueChanges, this.changed).pipe(
    startWith(null),
    switchMap(() => this.service.search(this.query.value)),
  );

  protected togglePin(reply: Reply) {
    this.service.pin(reply.id, !reply.pinned).subscribe(() => this.changed.next());
  }

  protected delete(reply: Reply) {
    if (confirm(`Delete "${reply.title}"?`)) this.service.remove(reply.id).subscribe(() => this.changed.next());
  }
}
