import { Component, inject, output, signal } from '@angular/core';
import { NonNullableFormBuilder, ReactiveFormsModule, Validators } from '@angular/forms';

import { RepliesService } from './replies.service';

@Component({
  selector: 'desk-reply-form',
  imports: [ReactiveFormsModule],
  templateUrl: './reply-form.component.html',
})
export class ReplyFormComponent {
  private readonly service = inject(RepliesService);

  readonly created = output();
  protected readonly problem = signal('');
  protected readonly form = inject(NonNullableFormBuilder).group({
    title: ['', [Validators.required, Validators.minLength(3), Validators.maxLength(60)]],
    body: ['', Validators.required],
    tone: ['friendly'],
  });

  protected save() {
    this.service.create(this.form.getRawValue()).subscribe({
      next: () => {
        this.form.reset();
        this.problem.set('');
        this.created.emit();
      },
      error: (response) => this.problem.set(response.error.message),
    });
  }
}
