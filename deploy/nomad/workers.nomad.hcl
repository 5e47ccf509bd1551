variable "coordinator" {
  type        = string
  description = "The HOST:PORT at which the coordinator listens."
}

variable "workers" {
  type    = number
  default = 4
}

variable "program" {
  type        = string
  description = "toolsweep on the clients, in the coordinator's version."
  default     = "/usr/bin/toolsweep"
}

variable "user" {
  type        = string
  description = "Empty where the Nomad client itself is not root."
  default     = "nobody"
}

job "toolsweep-worker" {
  type = "service"

  group "worker" {
    count = var.workers

    restart {
      attempts = 5
      interval = "5m"
      delay    = "2s"
      mode     = "delay"
    }

    task "worker" {
      # Chromium's sandbox does not start inside the chroot of the exec driver.
      driver = "raw_exec"
      user   = var.user

      config {
        command = var.program
        args = [
          "worker",
          "--connect", var.coordinator,
          "--credentials", "${NOMAD_SECRETS_DIR}",
          "--name", "nomad-${NOMAD_SHORT_ALLOC_ID}",
        ]
      }

      env {
        HOME           = "${NOMAD_TASK_DIR}"
        XDG_CACHE_HOME = "${NOMAD_ALLOC_DIR}/data"
      }

      template {
        destination = "secrets/certificate.pem"
        data        = "{{ with nomadVar \"nomad/jobs/toolsweep-worker\" }}{{ .certificate }}{{ end }}"
      }

      template {
        destination = "secrets/token"
        data        = "{{ with nomadVar \"nomad/jobs/toolsweep-worker\" }}{{ .token }}{{ end }}"
      }

      # After SIGTERM a worker finishes its job. The client's max_kill_timeout caps this.
      kill_signal  = "SIGTERM"
      kill_timeout = "10m"

      resources {
        cpu    = 1000
        memory = 2048
      }
    }
  }
}
